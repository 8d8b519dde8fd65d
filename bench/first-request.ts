// The size of the first request, as the model's server receives it.
import { App } from '../test/driver/app.ts';
import { firstRequest, MOST_BYTES } from './driver/first-request.ts';

const app = await App.create({});
try {
  await app.open();
  for (const profile of ['full', 'compact'] as const) {
    const { bytes, tools, skills } = await firstRequest(app, profile);
    console.log(
      `${profile}: ${bytes} bytes of at most ${MOST_BYTES[profile]}, with ${tools} tools and ${skills} skills`,
    );
    if (bytes > MOST_BYTES[profile]) process.exitCode = 1;
  }
} finally {
  await app.close();
}
