// Poses the first animation of a Spine export with the spine-core of its version.
// Usage: node play.mjs FILE.json TRACE
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { judge, pairs, readTrace } from '../trace.mjs';

const [path, tracePath] = process.argv.slice(2);
const json = JSON.parse(readFileSync(path, 'utf8'));
const version = json.skeleton.spine.slice(0, 3);
const spine = await import(`spine-${version}`);
const trace = readTrace(tracePath);

// The runtimes' JSON readers do not check this; the editor and the binary format rely on it.
function checkHulls() {
  for (const slot of Object.values(json.skins[0].attachments)) {
    for (const [name, { uvs, hull, triangles }] of Object.entries(slot)) {
      if (triangles.length / 3 !== uvs.length - hull - 2) {
        throw new Error(`${name} breaks the hull rule`);
      }
    }
  }
}

// Export reorders vertices, so they are matched to the rig's by their UVs.
const matches = new Map();
function pointsOf(attachment) {
  if (!matches.has(attachment)) {
    const known = pairs(trace.parts.get(attachment.name).mesh.uvs);
    const find = ([u, v]) => known.findIndex((uv) => Math.hypot(uv[0] - u, uv[1] - v) < 1e-6);
    matches.set(attachment, pairs(attachment.regionUVs).map(find));
  }
  return matches.get(attachment);
}

function poseSlot(skeleton, slot) {
  const { attachment } = slot.pose ?? slot;
  if (!attachment) {
    return [];
  }
  const world = new Array(attachment.worldVerticesLength);
  const owners = version === '4.2' ? [slot] : [skeleton, slot];
  attachment.computeWorldVertices(...owners, 0, world.length, world, 0, 2);
  const vertices = pairs(world).map(([x, y], i) => [pointsOf(attachment)[i], x, -y]);
  return [{ part: attachment.name, vertices }];
}

checkHulls();
const atlas = new spine.TextureAtlas(readFileSync(path.replace(/json$/, 'atlas'), 'utf8'));
const data = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(json);
const skeleton = new spine.Skeleton(data);
const state = new spine.AnimationState(new spine.AnimationStateData(data));
const entry = state.setAnimation(0, data.animations[0].name, false);
judge(`spine-core ${version}, ${basename(path)}`, trace, (time) => {
  entry.trackTime = time;
  state.apply(skeleton);
  skeleton.updateWorldTransform(spine.Physics.none);
  const slots = skeleton.drawOrder.appliedPose ?? skeleton.drawOrder;
  return slots.flatMap((slot) => poseSlot(skeleton, slot));
});
