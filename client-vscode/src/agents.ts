// Which agents the user runs.

import * as vscode from "vscode";
import { activeFile } from "./editors";
import { agentsRequest } from "./protocol";
import type { Server } from "./server";
import { SECTION } from "./settings";

const HAS_ASKED = "hasAskedForAgents";

export function registerAgentChoice(server: Server, memory: vscode.Memento): vscode.Disposable {
  const firstAnswer = server.onDidChange(async () => {
    const agents = await server.ask(agentsRequest, { uri: activeFile()?.uri.toString() });
    if (!agents?.length) {
      return;
    }
    firstAnswer.dispose();
    if (!agents.some((agent) => agent.inUse) && !memory.get(HAS_ASKED)) {
      await memory.update(HAS_ASKED, true);
      const question = "Which coding agents do you run? Name them, and agentreads reports only what affects those.";
      if (await vscode.window.showInformationMessage(question, "Choose Agents")) {
        await choose(server);
      }
    }
  });
  return vscode.Disposable.from(
    firstAnswer,
    vscode.commands.registerCommand("agentreads.chooseAgents", () => choose(server)),
  );
}

async function choose(server: Server): Promise<void> {
  await server.start();
  const agents = await server.ask(agentsRequest, { uri: activeFile()?.uri.toString() });
  if (!agents?.length) {
    return;
  }
  const picked = await vscode.window.showQuickPick(
    agents.map(({ name, title, inUse }) => ({ name, label: title, picked: inUse })),
    { canPickMany: true, title: "Which coding agents do you run?", placeHolder: "With none, the project decides" },
  );
  if (picked) {
    // The choice is the user's own and stays out of the repository, unless a value there would hide it.
    const section = vscode.workspace.getConfiguration(SECTION);
    const isGlobal = section.inspect("agents")?.workspaceValue === undefined;
    await section.update("agents", picked.length ? picked.map(({ name }) => name) : undefined, isGlobal);
  }
}
