import { programs } from '../node/programs.ts';
import { servePrograms } from './serve.ts';

servePrograms(programs);
