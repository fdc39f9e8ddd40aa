// The server's own requests, as docs/protocol.md describes them.

import { NotificationType, RequestType } from "vscode-languageclient/node";

export interface Target {
  uri: string;
  line: number;
}

export interface Folder {
  uri: string;
  name: string;
}

export interface Agent {
  name: string;
  title: string;
  inUse: boolean;
}

export interface Status {
  agent: string;
  text: string;
  level: "fine" | "near" | "over";
  agents: { title: string; detail: string }[];
}

export interface TreeNode {
  kind: "agent" | "file" | "import" | "skills" | "skill" | "subagents" | "subagent" | "note";
  label: string;
  state: "loaded" | "cut" | "idle" | "failed";
  description: string;
  tooltip: string;
  target: Target | null;
  children: TreeNode[];
}

export interface Tree {
  folder: Folder;
  file: { uri: string; name: string } | null;
  loads: { agent: string; inUse: boolean; root: TreeNode }[];
}

export interface CostItem {
  kind: string;
  label: string;
  detail: string;
  tooltip: string;
  tokens: number;
  runningShare: number | null;
  target: Target | null;
}

export interface CostGroup {
  kind: "always" | "on-touch" | "twice";
  label: string;
  description: string;
  items: CostItem[];
}

export interface Cost {
  folder: Folder;
  loads: {
    agent: string;
    title: string;
    inUse: boolean;
    tokens: number;
    budget: number | null;
    summary: string;
    groups: CostGroup[];
  }[];
}

export interface ViewParams {
  uri?: string;
  fromRoot: boolean;
}

export interface WhyParams {
  uri: string;
  compact: boolean;
}

export interface PreviewParams {
  uri: string;
  agent?: string;
  folder?: string;
  arguments?: string;
}

export interface Mark {
  line: number;
  kind: "file" | "import" | "cut" | "skill" | "note";
  label: string;
  target: Target | null;
}

export interface Run {
  line: number;
  length: number;
  depth: number;
  target: Target;
}

export interface Preview {
  agent: Agent;
  folder: Folder;
  arguments: string | null;
  summary: string;
  text: string;
  marks: Mark[];
  runs: Run[];
}

export const agentsRequest = new RequestType<{ uri?: string }, Agent[], void>("agentreads/agents");
export const foldersRequest = new RequestType<{ uri?: string }, Folder[], void>("agentreads/folders");
export const statusRequest = new RequestType<{ uri: string }, Status | null, void>("agentreads/status");
export const treeRequest = new RequestType<ViewParams, Tree | null, void>("agentreads/tree");
export const costRequest = new RequestType<ViewParams, Cost | null, void>("agentreads/cost");
export const whyRequest = new RequestType<WhyParams, { text: string } | null, void>("agentreads/why");
export const previewRequest = new RequestType<PreviewParams, Preview | null, void>("agentreads/preview");
export const didChangeNotification = new NotificationType<object>("agentreads/didChange");
