// Time ISS (sigh/Interactive-Sudoku-Solver) for variants.py: node variants_iss.mjs FOLDER
// Each line of standard input is a puzzle in its notation. Each line of output is JSON: the count
// up to 2, and the processor seconds of parsing, setting up and counting.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

Object.assign(globalThis, { self: globalThis, VERSION_PARAM: '' });
const load = (file) => import(pathToFileURL(resolve(process.argv[2], 'js', file)));
const { SudokuParser } = await load('sudoku_parser.js');
const { SudokuBuilder } = await load('solver/sudoku_builder.js');

function timed(text) {
  const start = process.cpuUsage();
  const solver = SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(text)));
  const count = solver.countSolutions(2);
  const { user, system } = process.cpuUsage(start);
  return { count, seconds: (user + system) / 1e6 };
}

// The compiler must be warm, so a quick puzzle runs again and its best time counts.
for (const text of readFileSync(0, 'utf8').split('\n').filter(Boolean)) {
  let best = timed(text);
  for (let spent = best.seconds, runs = 1; spent < 0.6 && runs < 4; runs++) {
    const again = timed(text);
    spent += again.seconds;
    if (again.seconds < best.seconds) best = again;
  }
  console.log(JSON.stringify(best));
}
