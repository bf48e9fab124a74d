import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export async function open(stage, { assets, view, width, height }) {
  const gltf = await new GLTFLoader().loadAsync(`${assets}.glb`);
  gltf.scene.traverse((node) => { node.frustumCulled = false; });

  // glTF is in metres, with y up.
  const { metresPerUnit: unit, origin: [x, y] } = gltf.asset.extras;
  const [left, top, right, bottom] = view;
  const camera = new THREE.OrthographicCamera(
    (left - x) * unit, (right - x) * unit, (y - top) * unit, (y - bottom) * unit, -10, 10);

  const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true, preserveDrawingBuffer: true });
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(width, height);
  stage.append(renderer.domElement);

  const mixer = new THREE.AnimationMixer(gltf.scene);
  return (clip, frame, rate) => {
    const action = mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, clip));
    if (!action.isRunning()) {
      mixer.stopAllAction();
      action.play();
    }
    mixer.setTime(frame / rate);
    renderer.render(gltf.scene, camera);
  };
}
