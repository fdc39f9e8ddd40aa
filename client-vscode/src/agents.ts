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
  const agents = await server.askOrTell(agentsRequest, { uri: activeFile()?.uri.toString() });
  if (agents?.length === 0) {
    void vscode.window.showInformationMessage("Open a folder or an instruction file first.");
  }
  if (!agents?.length) {
    return;
  }
  const items = agents.map(({ name, title, inUse }) => ({ name, label: title, picked: inUse }));
  const picked = await vscode.window.showQuickPick(items, {
    canPickMany: true,
    title: "Which coding agents do you run?",
    placeHolder: "With none, the project decides",
  });
  if (picked) {
    const isUnchanged = items.every((item) => item.picked === picked.includes(item));
    const names = picked.map(({ name }) => name);
    const place = await vscode.window.showQuickPick(places(names, isUnchanged), { title: "Keep this choice where?" });
    await place?.save();
  }
}

/** The first is what Enter takes: nothing if no tick was changed, and otherwise the workspace alone. */
function places(names: string[], isUnchanged: boolean): (vscode.QuickPickItem & { save(): Promise<void> })[] {
  const section = vscode.workspace.getConfiguration(SECTION);
  const { globalValue, workspaceValue } = section.inspect("agents") ?? {};
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const nowhere = { label: "Nowhere", detail: "Changes nothing", save: () => Promise.resolve() };
  const workspace = {
    label: "This workspace",
    detail: "In the workspace's settings",
    // An empty list sets the user's own aside, so that the project decides.
    save: async () => section.update("agents", names.length || globalValue ? names : undefined, Workspace),
  };
  const everywhere = {
    label: "All my projects",
    detail: "In your user settings, which outrank the agents that a project's agentreads.toml names",
    save: async () => {
      await section.update("agents", names.length ? names : undefined, Global);
      if (workspaceValue !== undefined) {
        await section.update("agents", undefined, Workspace);
      }
    },
  };
  return [...(isUnchanged ? [nowhere] : []), ...(vscode.workspace.name ? [workspace] : []), everywhere];
}
