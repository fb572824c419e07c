import path from "node:path";
import type { Step } from "../case/schema.ts";
import { compileInputs, configureInputs } from "../cmake/inputs.ts";
import { listFiles } from "../files.ts";
import type { Checkpoint } from "../run/checkpoint.ts";
import { checkBuild } from "./check.ts";
import { judge } from "./judge.ts";
import { expandAll, expandCommand, type Places } from "./placeholders.ts";
import { Project } from "./project.ts";
import type { Reuse } from "./reuse.ts";
import { firstPlaces, type Prepared, setupFor } from "./setup.ts";
import { applyEdit, deleteSources, privateCopy } from "./sources.ts";
import type { Task } from "./task.ts";

/** Checks what a step built or installed, runs its commands, and says what is to be run. */
async function inspect(
  task: Task,
  job: Prepared,
  step: Step,
  cwd: string,
  places: Places,
): Promise<Checkpoint | undefined> {
  const built = { ...places, files: await listFiles(cwd, "**", ["**/CMakeFiles/**"]) };
  const checked = await checkBuild(task, cwd, built, step.check);
  if (!checked) return undefined;
  const { env } = setupFor(job, places);
  for (const given of step.command ?? []) {
    const log = task.begin("command");
    const command = expandCommand(given, built);
    const argv = [command.program, ...command.args];
    const hidden = { CUDA_VISIBLE_DEVICES: "", ...env, ...command.env };
    await judge(await task.execute(log, argv, cwd, hidden), command);
  }
  task.stage = "run";
  const runs = (step.run ?? []).map((run) => expandCommand(run, built));
  const { ctest: program, configuration } = job.toolchain;
  const ctest = step.project && !step.run ? { program, configuration } : undefined;
  return ctest || runs.length > 0
    ? { step: task.step, cwd, env, runs, ctest, ...checked }
    : undefined;
}

/** Takes a job through its steps, and pauses wherever there is something to run. */
export async function* buildSteps(
  task: Task,
  job: Prepared,
  reuse: Reuse,
): AsyncGenerator<Checkpoint> {
  const { steps, tree } = job;
  const source =
    steps.length > 1 ? await privateCopy(job.directory, path.join(tree, "src")) : job.directory;
  const places: Places = { values: { ...firstPlaces(job).values, source } };
  const prefixes: string[] = [];
  let project: Project | undefined;
  for (const [index, step] of steps.entries()) {
    task.step = index === 0 ? undefined : (step.name ?? String(index));
    task.stage = "prepare";
    for (const edit of step.edit ?? []) await applyEdit(source, edit);
    if (step.install && project) {
      const prefix = path.join(tree, `prefix-${index}`);
      await project.install(prefix);
      const later = steps.slice(index).flatMap((each) => each.project ?? []);
      await deleteSources(
        project.source,
        later.map((folder) => path.resolve(source, folder)),
      );
      prefixes.unshift(prefix);
      places.values.prefix = prefix;
      project = undefined;
    }
    if (step.project) {
      const build = path.join(tree, index === 0 ? "build" : `build-${index}`);
      places.values.build = build;
      const setup = setupFor(job, places, step.cuweld);
      setup.prefixes = [...prefixes];
      project = new Project(task, job.toolchain, setup, path.resolve(source, step.project), build);
      project.configured = !reuse.scripted && reuse.earlier !== undefined;
    }
    if (project && (!project.configured || step.variables || step.configure)) {
      await project.configure(expandAll(step.variables, places), step.configure);
      reuse.add(await configureInputs(project.build));
      if (!project.configured) continue;
      if (!reuse.scripted) await reuse.save();
    }
    if (project) {
      const built = await project.compile(step.build).finally(async () => {
        if (task.cutShort) await reuse.forget();
      });
      if (reuse.scripted) reuse.add(await compileInputs(project.build));
      if (!built) continue;
    }
    const checkpoint = await inspect(
      task,
      job,
      step,
      project?.build ?? prefixes[0] ?? tree,
      places,
    );
    if (checkpoint) yield checkpoint;
  }
}
