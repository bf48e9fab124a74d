// Reads one of our traces of a rig of meshes, and judges a runtime's frames against it.
import { readFileSync } from 'node:fs';

const LIMIT = 0.01; // per cent of the figure's height

const apply = ([a, b, c, d, x, y], [u, v]) => [a * u + b * v + x, c * u + d * v + y];

function compose(outer, [a, b, c, d, x, y]) {
  const linear = [...outer.slice(0, 4), 0, 0];
  const [first, second] = [apply(linear, [a, c]), apply(linear, [b, d])];
  return [first[0], second[0], first[1], second[1], ...apply(outer, [x, y])];
}

function invert([a, b, c, d, x, y]) {
  const linear = [d, -b, -c, a].map((value) => value / (a * d - b * c));
  return [...linear, ...apply([...linear, 0, 0], [-x, -y])];
}

export function pairs(numbers) {
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

function setupOf(bones) {
  const placed = new Map();
  for (const bone of bones) {
    const parent = placed.get(bone.parent) ?? { matrix: [1, 0, 0, 1, 0, 0], turn: 0 };
    const own = (bone.rotation ?? 0) - (bone.inheritRotation === false ? parent.turn : 0);
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((own * Math.PI) / 180));
    const scale = [bone.scale ?? 1].flat();
    const [sx, sy] = [bone.scaleX ?? scale[0], bone.scaleY ?? scale.at(-1)];
    const local = [cos * sx, -sin * sy, sin * sx, cos * sy, bone.x ?? 0, bone.y ?? 0];
    placed.set(bone.name, { matrix: compose(parent.matrix, local), turn: parent.turn + own });
  }
  return placed;
}

// A frame leaves out the points of a part that only follows one bone.
function pointsOf(part, pose, setup) {
  const stored = pose.parts?.[part.name];
  if (stored) {
    return pairs(new Float32Array(new Uint8Array(Buffer.from(stored, 'base64')).buffer));
  }
  const carry = compose(pose.bones[part.bones[0]], invert(setup.get(part.bones[0]).matrix));
  return pairs(part.mesh.vertices).map((point) => apply(carry, point));
}

// Each frame has its time, and the points of the parts that show, back to front.
export function readTrace(path) {
  const trace = JSON.parse(readFileSync(path, 'utf8'));
  const { rig } = trace.rigs[0];
  const parts = new Map(rig.parts.map((part) => [part.name, part]));
  const setup = setupOf(rig.bones);
  const frames = trace.frames.map(({ index, rigs: [pose] }) => {
    const order = pose.order ?? rig.drawOrder ?? [...parts.keys()];
    const shown = order.filter((name) => !pose.hidden?.includes(name));
    const points = new Map(shown.map((name) => [name, pointsOf(parts.get(name), pose, setup)]));
    return { index, time: index / trace.clip.sampleRate, points };
  });
  const heights = [...frames[0].points.values()].flat().map(([, y]) => y);
  return { parts, frames, height: Math.max(...heights) - Math.min(...heights) };
}

// `draw(time)` lists what the runtime shows, back to front, as {part, vertices}. A vertex is
// [point, x, y]: its index in the part, and its place in the rig's space.
export function judge(label, trace, draw) {
  let worst = 0;
  let count = 0;
  for (const { index, time, points } of trace.frames) {
    const pieces = draw(time);
    const drawn = pieces.map(({ part }) => part).filter((part, i, all) => part !== all[i - 1]);
    if (drawn.join() !== [...points.keys()].join()) {
      throw new Error(`${label}: frame ${index} shows ${drawn}, not ${[...points.keys()]}`);
    }
    for (const { part, vertices } of pieces) {
      for (const [point, x, y] of vertices) {
        const [wantedX, wantedY] = points.get(part)[point];
        worst = Math.max(worst, (100 * Math.hypot(x - wantedX, y - wantedY)) / trace.height);
        count++;
      }
    }
  }
  console.log(`${label}: ${count} vertices in ${trace.frames.length} frames, ` +
    `the worst ${worst.toFixed(4)} % of the height off`);
  if (!(count > 0 && worst <= LIMIT)) {
    throw new Error(`${label}: the limit is ${LIMIT} %`);
  }
}
