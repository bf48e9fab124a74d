import lottie from 'lottie-web';

export async function open(stage, { assets, view, width }) {
  const data = await (await fetch(`${assets}.lottie.json`)).json();
  const starts = new Map(data.markers.map((marker) => [marker.cm, marker.tm]));

  // The Lottie has a view of its own, which is laid where it belongs in the stage's.
  const scale = width / (view[2] - view[0]);
  const [left, top, right, bottom] = data.meta.view;
  const container = stage.appendChild(document.createElement('div'));
  Object.assign(container.style, {
    left: `${(left - view[0]) * scale}px`,
    top: `${(top - view[1]) * scale}px`,
    width: `${(right - left) * scale}px`,
    height: `${(bottom - top) * scale}px`,
  });

  const animation = lottie.loadAnimation({ container, animationData: data, autoplay: false });
  if (!animation.isLoaded) {
    await new Promise((resolve) => animation.addEventListener('DOMLoaded', resolve));
  }
  return (clip, frame, rate) => animation.goToAndStop(starts.get(clip) + frame * data.fr / rate, true);
}
