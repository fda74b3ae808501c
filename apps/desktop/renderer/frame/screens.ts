import {
  Activity,
  Dna,
  Library,
  Plug,
  Trophy,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { ActivityScreen } from "../activity/activity-screen.tsx";
import { activityCommands } from "../activity/commands.tsx";
import { AgentsScreen } from "../agents/agents-screen.tsx";
import { agentCommands } from "../agents/commands.tsx";
import { ArenaScreen } from "../arena/arena-screen.tsx";
import { arenaCommands } from "../arena/commands.ts";
import { connectCommands } from "../connect/commands.tsx";
import { ConnectScreen } from "../connect/connect-screen.tsx";
import { disagreementCommands } from "../disagreements/commands.ts";
import { geneCommands } from "../genes/commands.tsx";
import { GenesScreen } from "../genes/genes-screen.tsx";
import type { Session } from "../project/session.ts";
import type { ScreenId } from "../project/view.ts";
import { registryCommands } from "../registry/commands.tsx";
import { RegistryScreen } from "../registry/registry-screen.tsx";
import type { Command } from "./command.ts";

interface Screen {
  id: ScreenId;
  title: string;
  icon: LucideIcon;
  keys: string;
  View: ComponentType;
  /** Those that apply now. They are offered on every screen. */
  commands(session: Session): Command[];
}

/** In the order of the rail. */
export const SCREENS: readonly Screen[] = [
  {
    id: "genes",
    title: "Genes",
    icon: Dna,
    keys: "Mod+1",
    View: GenesScreen,
    commands: geneCommands,
  },
  {
    id: "arena",
    title: "Arena",
    icon: Trophy,
    keys: "Mod+2",
    View: ArenaScreen,
    commands: (session) => [
      ...arenaCommands(session),
      ...disagreementCommands(session),
    ],
  },
  {
    id: "agents",
    title: "Agents",
    icon: Workflow,
    keys: "Mod+3",
    View: AgentsScreen,
    commands: agentCommands,
  },
  {
    id: "activity",
    title: "Activity",
    icon: Activity,
    keys: "Mod+4",
    View: ActivityScreen,
    commands: activityCommands,
  },
  {
    id: "registry",
    title: "Registry",
    icon: Library,
    keys: "Mod+5",
    View: RegistryScreen,
    commands: registryCommands,
  },
  {
    id: "connect",
    title: "Connect",
    icon: Plug,
    keys: "Mod+6",
    View: ConnectScreen,
    commands: connectCommands,
  },
];
