import { Application, Assets, Sprite, Texture } from 'pixi.js';

export async function open(stage, { assets, width, height, anchor }) {
  const app = new Application();
  await app.init({ width, height, backgroundAlpha: 0, autoStart: false, preserveDrawingBuffer: true });
  stage.append(app.canvas);

  // Frames are found by name, since a clip may run over several pages.
  const { animations } = (await Assets.load(new URL(`${assets}.sprites.json`, location).href)).data;
  const sprite = new Sprite(Texture.from(Object.values(animations)[0][0]));
  sprite.position.set(anchor.x * width, anchor.y * height); // the ground under the character
  app.stage.addChild(sprite);

  return (clip, frame) => {
    sprite.texture = Texture.from(animations[clip][Math.floor(frame)]);
    app.render();
  };
}
