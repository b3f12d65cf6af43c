// The screens, in the order of the top navigation. The first is the one that opens.

import { Battles } from "./battle/battles";
import { Saved } from "./saved/saved";
import type { Screen } from "./shell/route";
import { receiveLink } from "./state/link";
import { AtTheTable } from "./table";
import { Workshop } from "./workshop/workshop";

export const SCREENS: [Screen, ...Screen[]] = [
  { name: "table", label: "At the table", View: AtTheTable, receive: receiveLink },
  { name: "battles", label: "Battles", View: Battles },
  { name: "workshop", label: "Workshop", View: Workshop },
  { name: "saved", label: "Saved", View: Saved },
];
