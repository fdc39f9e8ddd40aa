// Generated from the agents by `make docs`.

// One glob, since each takes a search of the workspace.
export const INSTRUCTION_GLOB = "{**/.claude-plugin/marketplace.json,**/.claude-plugin/plugin.json,**/.claude/agent/*.md,**/.claude/agents/**/*.MD,**/.claude/agents/**/*.md,**/.claude/commands/**/*.md,**/.claude/rules/**/*.md,**/.claude/rules/**/*.mdc,**/.claude/subagents/*.md,**/.cursor/rules/**/*.MDC,**/.cursor/rules/**/*.md,**/.cursor/rules/**/*.mdc,**/.cursorrules,**/.github/copilot-instruction.md,**/.github/copilot-instructions.md,**/.github/copilot_instructions.md,**/.github/instructions/**/*-instructions.md,**/.github/instructions/**/*.instruction.md,**/.github/instructions/**/*.instructions.md,**/.github/instructions/**/*.md,**/.github/instructions/**/*_instructions.md,**/AGENTS.MD,**/AGENTS.md,**/AGENTS.override.md,**/CLAUDE.MD,**/CLAUDE.local.md,**/CLAUDE.md,**/GEMINI.md,**/SKILL.md,**/gemini-extension.json,**/opencode.json,**/opencode.jsonc}";

export const SELECTED_GLOBS = [
  "**/*.{MD,MDC,md,mdc}",
  "**/{agentreads,.agentreads,pyproject}.toml",
  "**/{.cast,.claude,.claude-plugin,.codex,.gemini,.opencode,.radian*}/**/{config.toml,opencode.json,opencode.jsonc,settings.json,settings.local.json}",
  "**/.claude-plugin/marketplace.json",
  "**/.claude-plugin/plugin.json",
  "**/.cursorrules",
  "**/.github/copilot/settings.json",
  "**/gemini-extension.json",
  "**/opencode.json",
  "**/opencode.jsonc"
];

// In any case, so that a misnamed file is reported.
export const INSTRUCTION_PATH = /\/(\.claude-plugin\/marketplace\.json|\.claude-plugin\/plugin\.json|\.claude\/agent\/[^/]+\.md|\.claude\/agents\/.+\.md|\.claude\/commands\/.+\.md|\.claude\/rules\/.+\.md|\.claude\/rules\/.+\.mdc|\.claude\/subagents\/[^/]+\.md|\.cursor\/rules\/.+\.md|\.cursor\/rules\/.+\.mdc|\.cursorrules|\.github\/copilot-instruction\.md|\.github\/copilot-instructions\.md|\.github\/copilot_instructions\.md|\.github\/instructions\/.+-instructions\.md|\.github\/instructions\/.+\.instruction\.md|\.github\/instructions\/.+\.instructions\.md|\.github\/instructions\/.+\.md|\.github\/instructions\/.+_instructions\.md|agents\.md|agents\.override\.md|claude\.local\.md|claude\.md|gemini-extension\.json|gemini\.md|opencode\.json|opencode\.jsonc|skill\.md)$/i;
