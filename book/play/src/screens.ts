// The screens, in the order of the top navigation. The first is the one that opens.

import { Battles } from "./battle/battles";
import { receiveFolder } from "./folders/archive";
import { Saved } from "./saved/saved";
import type { Screen } from "./shell/route";
import { receiveLink } from "./state/link";
import { AtTheTable } from "./table";
import { Rooms } from "./workshop/rooms";

export const SCREENS: [Screen, ...Screen[]] = [
  { name: "table", label: "At the table", View: AtTheTable, receive: receiveLink },
  { name: "battles", label: "Battles", View: Battles },
  { name: "workshop", label: "Workshop", View: Rooms, receive: receiveFolder },
  { name: "saved", label: "Saved", View: Saved },
];
