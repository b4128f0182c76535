#!/usr/bin/env node
// The `copra` command. It only parses the arguments, and imports the one command that they name.
import { Command, CommanderError, InvalidArgumentError } from 'commander';

const WRONG_CALL = 2;

function numberIn(min: number, max: number, whole = true) {
  return (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `It must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`,
    );
  };
}

const program = new Command('copra')
  .description('Play, check, test and build a Cocos Creator 3.x project, with no editor.')
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride();

type Run = (folder: string, options: never) => Promise<number | void>;

function command(name: string, description: string, load: () => Promise<Run>): Command {
  const [folder, byDefault] = name === 'new' ? ['<folder>'] : ['[folder]', '.'];
  return program
    .command(name)
    .description(description)
    .argument(folder, "the project's folder", byDefault)
    .action(async (given: string, options: object) => {
      const { exitStatusOf } = await import('./terminal');
      process.exitCode = await exitStatusOf(async () => (await load())(given, options as never));
    });
}

const SCENE = ['--scene <scene>', "the first scene's name, or its path in the project"] as const;
const JSON_OUTPUT = ['--json', 'print the result as JSON'] as const;

command('dev', 'play the game in a browser, and reload it on each change', async () => {
  return (await import('./commands/dev')).dev;
})
  .option(...SCENE)
  .option('--port <number>', 'the port (default: the first free one from 7456)', numberIn(0, 65535))
  .option('--host', 'let other devices on your network open the game');

command('build', 'write the game as static files', async () => {
  return (await import('./commands/build')).build;
})
  .requiredOption('--out <dir>', 'the folder to write into')
  .option(...SCENE)
  .option('--single-file', 'write one HTML file that holds everything');

command('check', 'list what is broken or what Copra lacks; runs no script', async () => {
  return (await import('./commands/check')).check;
}).option(...JSON_OUTPUT);

command('smoke', 'play the game headless with random input', async () => {
  return (await import('./commands/smoke')).smoke;
})
  .option(...SCENE)
  .option('--seconds <number>', 'the game time to play', numberIn(0.1, 86_400, false))
  .option('--seed <number>', 'the seed of the input and of Math.random', numberIn(0, 2 ** 32 - 1))
  .option(
    '--frame-limit <seconds>',
    'stop a loop after this time in one frame (default: 10)',
    numberIn(0.01, 86_400, false),
  )
  .option('--network', 'let scripts use the network')
  .option(...JSON_OUTPUT);

command('new', 'write a small working project, with a test', async () => {
  return (await import('./commands/new')).createProject;
});

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
});
