// node bench_three.js TRACE: skins the first part of the trace's rig with three.js, on the bones of
// each frame. Prints the least time of a frame in seconds, and the farthest that one of its
// vertices lies from the trace's.
"use strict";
const fs = require("fs");
const INFLUENCES = 4;
const ROUNDS = 3; // through the clip; the first warms the compiler up

function setAffine(matrix, [a, b, c, d, x, y]) {
  return matrix.set(a, b, 0, x, c, d, 0, y, 0, 0, 1, 0, 0, 0, 0, 1);
}

function meshOf(three, { mesh, skin }) {
  const names = Object.keys(skin.cores);
  const positions = new Float32Array(3 * skin.rows.length);
  const indices = new Uint16Array(INFLUENCES * skin.rows.length);
  const weights = new Float32Array(INFLUENCES * skin.rows.length);
  skin.rows.forEach((row, vertex) => {
    positions.set(mesh.vertices.slice(2 * vertex, 2 * vertex + 2), 3 * vertex);
    indices.set(Object.keys(row).map((name) => names.indexOf(name)), INFLUENCES * vertex);
    weights.set(Object.values(row), INFLUENCES * vertex);
  });
  const geometry = new three.BufferGeometry()
    .setAttribute("position", new three.BufferAttribute(positions, 3))
    .setAttribute("skinIndex", new three.BufferAttribute(indices, INFLUENCES))
    .setAttribute("skinWeight", new three.BufferAttribute(weights, INFLUENCES));
  const bones = names.map((name) => Object.assign(new three.Bone(), { name }));
  const inverses = names.map((name) => setAffine(new three.Matrix4(), skin.cores[name].bind).invert());
  const skinned = new three.SkinnedMesh(geometry);
  skinned.bind(new three.Skeleton(bones, inverses), new three.Matrix4());
  return skinned;
}

// The lesser of the two clocks, so that neither other work on the machine nor the compiler's and
// collector's threads count against it.
function timeSkinning(mesh, vertex, posed) {
  const positions = mesh.geometry.attributes.position;
  const cpuBefore = process.cpuUsage();
  const start = process.hrtime.bigint();
  for (let i = 0; i < positions.count; i++) {
    mesh.applyBoneTransform(i, vertex.fromBufferAttribute(positions, i));
    posed[2 * i] = vertex.x;
    posed[2 * i + 1] = vertex.y;
  }
  const elapsed = Number(process.hrtime.bigint() - start) / 1e9;
  const { user, system } = process.cpuUsage(cpuBefore);
  return Math.min(elapsed, (user + system) / 1e6);
}

function farthestMiss(posed, base64) {
  const bytes = Buffer.from(base64, "base64");
  return posed.reduce((most, value, i) => Math.max(most, Math.abs(value - bytes.readFloatLE(4 * i))), 0);
}

function main(three) {
  const trace = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
  const [part] = trace.rigs[0].rig.parts;
  const mesh = meshOf(three, part);
  const posed = new Float64Array(part.mesh.vertices.length);
  let least = Infinity;
  let miss = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { rigs: [pose] } of trace.frames) {
      mesh.skeleton.bones.forEach((bone) => setAffine(bone.matrixWorld, pose.bones[bone.name]));
      least = Math.min(least, timeSkinning(mesh, new three.Vector3(), posed));
      miss = Math.max(miss, farthestMiss(posed, pose.parts[part.name]));
    }
  }
  console.log(least, miss);
}

// The package is a module, and only require.resolve() looks in NODE_PATH.
import(require.resolve("three").replace(/three\.cjs$/, "three.module.js")).then(main);
