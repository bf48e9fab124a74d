// Validates a GLB with Khronos's validator, and poses its first animation with three.js.
// Usage: node gltf.mjs FILE.glb [TRACE]
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { judge, readTrace } from './trace.mjs';

async function validate(label, bytes) {
  const { issues } = await validator.validateBytes(bytes);
  console.log(`${label}: ${issues.numErrors} errors and ${issues.numWarnings} warnings`);
  if (issues.numErrors + issues.numWarnings > 0) {
    throw new Error(JSON.stringify(issues.messages.slice(0, 5), null, 1));
  }
}

// Node cannot decode pictures.
function load(bytes) {
  const loader = new GLTFLoader();
  loader.register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  return loader.parseAsync(bytes.buffer, '');
}

function poseMesh(mesh, { metresPerUnit, origin }) {
  const place = new Vector3();
  const vertices = Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) => {
    mesh.getVertexPosition(i, place).applyMatrix4(mesh.matrixWorld);
    return [i, origin[0] + place.x / metresPerUnit, origin[1] - place.y / metresPerUnit];
  });
  const [, x, y] = vertices[0];
  const isPoint = vertices.every((vertex) => Math.hypot(vertex[1] - x, vertex[2] - y) < 1e-6);
  return { part: mesh.userData.part, vertices, depth: place.z, isPoint };
}

function playerOf(gltf) {
  const meshes = gltf.scene.getObjectsByProperty('isSkinnedMesh', true);
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  return (time) => {
    action.reset().play();
    mixer.setTime(time);
    gltf.scene.updateMatrixWorld(true);
    const posed = meshes.map((mesh) => poseMesh(mesh, gltf.asset.extras));
    return posed.filter(({ isPoint }) => !isPoint).sort((a, b) => a.depth - b.depth);
  };
}

const [path, tracePath] = process.argv.slice(2);
const bytes = new Uint8Array(readFileSync(path));
await validate(`gltf-validator, ${basename(path)}`, bytes);
const gltf = await load(bytes);
if (tracePath) {
  judge(`three.js, ${basename(path)}`, readTrace(tracePath), playerOf(gltf));
}
