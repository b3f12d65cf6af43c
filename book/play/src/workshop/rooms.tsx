// The parts of the workshop, and the tabs that lead to them.

import "../styles/workshop.css";

import { Compare } from "../charts/compare";
import { Folders } from "../folders/folders";
import { Tables } from "../grids/tables";
import { type Screen, type ScreenProps, href } from "../shell/route";
import { Question } from "./question";
import { Sheet } from "./sheet";
import { Workshop } from "./workshop";

const SCRIPTS: Screen = { name: "", label: "Scripts", View: Workshop };
const ROOMS: Screen[] = [
  SCRIPTS,
  { name: "dice", label: "Dice", View: Question },
  { name: "tables", label: "Tables", View: Tables },
  { name: "folders", label: "Folders", View: Folders },
  { name: "compare", label: "Compare", View: Compare },
  { name: "sheet", label: "Sheet", View: Sheet },
];

export function Rooms({ catalogue, path }: ScreenProps) {
  const room = ROOMS.find(({ name }) => name === path[0]) ?? SCRIPTS;
  return (
    <>
      <nav class="rooms" aria-label="Workshop">
        {ROOMS.map(({ name, label }) => (
          <a key={name} href={href("workshop", ...(name ? [name] : []))} aria-current={name === room.name || undefined}>
            {label}
          </a>
        ))}
      </nav>
      <room.View catalogue={catalogue} path={room === SCRIPTS ? path : path.slice(1)} />
    </>
  );
}
