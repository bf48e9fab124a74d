import * as Phaser from 'phaser';

export async function open(stage, { assets, width, height, anchor }) {
  const url = `${assets}.sprites.json`;
  const sheet = await (await fetch(url)).json();
  const folder = assets.slice(0, assets.lastIndexOf('/') + 1);

  const sprite = await new Promise((resolve) => {
    const scene = {
      preload() {
        if (sheet.textures) {
          this.load.multiatlas('hero', url, folder);
        } else {
          this.load.atlas('hero', folder + sheet.meta.image, url);
        }
      },
      create() {
        // Each frame's pivot becomes the sprite's origin: the ground under the character.
        resolve(this.add.sprite(anchor.x * width, anchor.y * height, 'hero'));
      },
    };
    new Phaser.Game({ parent: stage, width, height, transparent: true, audio: { noAudio: true }, scene });
  });

  // The page has the clock, so the game is stepped by hand.
  const { game } = sprite.scene;
  game.loop.sleep();
  return (clip, frame) => {
    sprite.setFrame(sheet.animations[clip][Math.floor(frame)]);
    game.step(performance.now(), 0);
  };
}
