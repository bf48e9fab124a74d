// Draws frames of a Lottie with Skottie, and compares them with render-skin's of the same trace.
// Usage: node skottie.mjs FILE.lottie.json TRACE [FOLDER]; the folder gets both sets of frames.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const FRAMES = 6; // spread over the clip
const LONGER_SIDE = 640; // pixels
const WRONG_LEVEL = 48; // of 255, averaged over a block; painters soften edges differently
const BLOCK = 2;
const MOST_WRONG = 0.001; // of the blocks that hold art
const MOST_MEAN = 2.5; // levels, over those blocks

function drawOurs(trace, view, width, height, every) {
  const options = ['--view', view.join(','), '--width', width, '--height', height, '--every', every];
  return execFileSync('render-skin', [trace, ...options.map(String), '--background', '#808080',
    '-f', 'rgba'], { maxBuffer: 1 << 30 });
}

function compare(ours, theirs, width, height) {
  const sums = { inked: 0, wrong: 0, error: 0 };
  for (let top = 0; top + BLOCK <= height; top += BLOCK) {
    for (let left = 0; left + BLOCK <= width; left += BLOCK) {
      let worst = 0;
      let isInked = false;
      for (let channel = 0; channel < 3; channel++) {
        let difference = 0;
        for (let i = 0; i < BLOCK * BLOCK; i++) {
          const at = 4 * ((top + Math.floor(i / BLOCK)) * width + left + (i % BLOCK)) + channel;
          difference += ours[at] - theirs[at];
          isInked ||= ours[at] !== 0x80 || theirs[at] !== 0x80;
        }
        worst = Math.max(worst, Math.abs(difference) / (BLOCK * BLOCK));
      }
      sums.inked += isInked;
      sums.wrong += worst > WRONG_LEVEL;
      sums.error += worst;
    }
  }
  return { wrong: sums.wrong / sums.inked, mean: sums.error / sums.inked };
}

const [file, trace, folder] = process.argv.slice(2);
const kit = await createRequire(import.meta.url)('canvaskit-wasm/bin/full/canvaskit.js')();
const text = readFileSync(file, 'utf8');
const lottie = JSON.parse(text);
const complaints = [];
const complain = (message) => complaints.push(message);
const animation = kit.MakeManagedAnimation(text, null, '', null,
  { onError: complain, onWarning: complain });

// The view is grown to whole pixels, so that both painters have the very same scale.
const scale = LONGER_SIDE / Math.max(lottie.w, lottie.h);
const [width, height] = [Math.ceil(lottie.w * scale), Math.ceil(lottie.h * scale)];
const [x0, y0, x1] = lottie.meta.view;
const unit = (x1 - x0) / (lottie.w * scale);
const every = Math.max(1, Math.floor(lottie.op / FRAMES));
const frames = drawOurs(trace, [x0, y0, x0 + width * unit, y0 + height * unit], width, height, every);

const info = { width, height, colorType: kit.ColorType.RGBA_8888,
  alphaType: kit.AlphaType.Unpremul, colorSpace: kit.ColorSpace.SRGB };
const canvas = kit.MakeSurface(width, height).getCanvas();
const size = 4 * width * height;
const worst = { wrong: 0, mean: 0 };
for (let i = 0; i * size < frames.length; i++) {
  canvas.clear(kit.Color(0x80, 0x80, 0x80));
  animation.seekFrame(i * every);
  animation.render(canvas, kit.LTRBRect(0, 0, lottie.w * scale, lottie.h * scale));
  const ours = frames.subarray(i * size, (i + 1) * size);
  const theirs = canvas.readPixels(0, 0, info);
  const { wrong, mean } = compare(ours, theirs, width, height);
  worst.wrong = Math.max(worst.wrong, wrong);
  worst.mean = Math.max(worst.mean, mean);
  for (const [name, pixels] of folder ? Object.entries({ ours, theirs }) : []) {
    writeFileSync(`${folder}/${name}-${i}.png`, kit.MakeImage(info, pixels, 4 * width).encodeToBytes());
  }
}

const passes = frames.length >= size && complaints.length === 0 &&
  worst.wrong <= MOST_WRONG && worst.mean <= MOST_MEAN;
console.log(`${passes ? 'ok' : 'FAILED'}: Skottie, ${file}: ${(100 * worst.wrong).toFixed(3)}% of ` +
  `the art is wrong, mean error ${worst.mean.toFixed(2)}/255`, ...complaints);
process.exitCode = passes ? 0 : 1;
