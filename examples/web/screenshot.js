// Photographs the page in headless Chromium, and fails if a player does.
// Usage: node screenshot.js [FILE.png [CLIP [FRAME]]]. CHROMIUM may name the browser.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { serve } from './serve.js';

const [path = '../out/web.png', clip = 'wave', frame = '30'] = process.argv.slice(2);
const executablePath = process.env.CHROMIUM ??
  process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
if (!executablePath) {
  console.error('screenshot.js: chromium is not on PATH; install it, or set CHROMIUM');
  process.exit(1);
}

const { server, page: address } = await serve(0);
const browser = await chromium.launch({
  executablePath,
  // WebGL is drawn in software, so no GPU is needed.
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-rasterization',
    '--disable-quic',     '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
try {
  const page = await browser.newPage({ viewport: { width: 1240, height: 400 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(`${address}?${new URLSearchParams({ clip, frame })}`);
  await page.waitForSelector('body[data-state]', { timeout: 120000 });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.screenshot({ path, fullPage: true });
  problems.push(...await page.locator('#problem:visible').allTextContents());
  console.log(problems.length > 0 ? problems.join('\n') : `Wrote ${path}`);
  process.exitCode = problems.length > 0 ? 1 : 0;
} finally {
  await browser.close();
  server.close();
}
