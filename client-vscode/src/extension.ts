// The entry point. The server computes everything; this client knows nothing of any agent's loader.

import * as vscode from "vscode";
import { registerAgentChoice } from "./agents";
import { registerPreviewCommands } from "./preview/commands";
import { Previews } from "./preview/documents";
import { registerMarks } from "./preview/marks";
import { Server } from "./server";
import { onInstructionFile } from "./start";
import { registerStatus } from "./status";
import { registerCost } from "./views/cost";
import { Subject } from "./views/subject";
import { registerTree } from "./views/tree";
import { registerWhy } from "./why";

let active: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (active = new Server(context));
  const previews = new Previews(server);
  const subject = new Subject();
  context.subscriptions.push(
    server,
    previews,
    subject,
    registerMarks(previews),
    registerPreviewCommands(previews),
    registerTree(server, subject),
    registerCost(server, subject),
    registerWhy(server),
    registerStatus(server),
    registerAgentChoice(server, context.globalState),
    vscode.commands.registerCommand("agentreads.showTree", () => showView(server, "agentreads.tree")),
    vscode.commands.registerCommand("agentreads.showCost", () => showView(server, "agentreads.cost")),
    vscode.commands.registerCommand("agentreads.restart", () => server.restart()),
    vscode.commands.registerCommand("agentreads.showLog", () => server.log.show()),
    onInstructionFile(() => void server.start()),
  );
  server.log.info("Waiting for an instruction file");
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}

async function showView(server: Server, id: string): Promise<void> {
  await server.start();
  await vscode.commands.executeCommand(`${id}.focus`);
}
