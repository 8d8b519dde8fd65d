import { servePrograms } from './serve.ts';

servePrograms({});
