// node bench_flubber.js RUNS A.svg B.svg [A.svg B.svg ...]: as bench_morph, for flubber's set-up.
// The 24-unit icons are scaled by 20, since flubber's default sampling is meant for pixels.
"use strict";
const fs = require("fs");
const flubber = require("flubber");
const svgpath = require("svgpath");

function median(times) {
  const sorted = [...times].sort((a, b) => a - b);
  return Math.round((sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2);
}

function pathOf(file) {
  const [, data] = / d="([^"]+)"/.exec(fs.readFileSync(file, "utf8"));
  return svgpath(data).scale(20).toString();
}

// The lesser of the two clocks, so that neither other work on the machine nor the compiler's and
// collector's threads count against it.
function microseconds(from, to) {
  const cpuBefore = process.cpuUsage();
  const start = process.hrtime.bigint();
  flubber.interpolate(from, to);
  const elapsed = Number(process.hrtime.bigint() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  return Math.min(elapsed, user + system);
}

const [runs, ...files] = process.argv.slice(2);
const times = [];
for (let i = 0; i + 1 < files.length; i += 2) {
  const [from, to] = [pathOf(files[i]), pathOf(files[i + 1])];
  times.push(median(Array.from({ length: Number(runs) }, () => microseconds(from, to))));
}
console.log(median(times), Math.max(...times));
