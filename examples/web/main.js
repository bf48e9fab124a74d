// Runs the four players on one clock. "?clip=wave&frame=20" holds them on a frame.
const ASSETS = '../out/hero';
const PLAYERS = ['three', 'lottie', 'pixi', 'phaser'];

// Each player shows `view`, a box in the rig's units, on a stage of `width` x `height` pixels.
async function openPlayers(sheet) {
  const { sourceSize, anchor } = Object.values(sheet.frames)[0];
  const shot = { assets: ASSETS, view: sheet.meta.view, width: sourceSize.w, height: sourceSize.h, anchor };
  return Promise.all(PLAYERS.map(async (name) => {
    const stage = document.getElementById(name);
    stage.style.width = `${shot.width}px`;
    stage.style.height = `${shot.height}px`;
    const { open } = await import(`./players/${name}.js`);
    return open(stage, shot);
  }));
}

function offerClips(names, first, choose) {
  const buttons = names.map((name) => {
    const button = document.createElement('button');
    button.textContent = name;
    button.ariaPressed = String(name === first);
    button.onclick = () => {
      buttons.forEach((each) => { each.ariaPressed = String(each === button); });
      choose(name);
    };
    return button;
  });
  document.getElementById('clips').append(...buttons);
}

async function start() {
  const sheet = await (await fetch(`${ASSETS}.sprites.json`)).json();
  const players = await openPlayers(sheet);
  const query = new URLSearchParams(location.search);
  const names = Object.keys(sheet.animations);
  let clip = query.get('clip') ?? names[0];
  let began = performance.now();
  offerClips(names, clip, (name) => {
    clip = name;
    began = performance.now();
  });

  const draw = () => {
    const rate = sheet.meta.clips[clip].frameRate;
    const count = sheet.animations[clip].length;
    const frame = Number(query.get('frame') ?? (performance.now() - began) / 1000 * rate) % count;
    players.forEach((show) => show(clip, frame, rate));
    if (!query.has('frame')) {
      requestAnimationFrame(draw);
    }
  };
  draw();
}

try {
  await start();
  document.body.dataset.state = 'playing';
} catch (error) {
  const problem = document.getElementById('problem');
  problem.textContent = `${error}\nHave "make -C examples web" and "npm install" been run?`;
  problem.hidden = false;
  document.body.dataset.state = 'failed';
}
