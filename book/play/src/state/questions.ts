// Dice that have been asked about in a line. A link's are kept beside the user's own.

import { Kind } from "../store/kind";
import { Play } from "./setup";

export const OWN_QUESTION = "own";

export const questions = new Kind({
  name: "question",
  noun: "dice question",
  schema: Play,
  label: ({ setup }) => ({ name: setup.line?.trim().slice(0, 60) || "No dice" }),
  route: (id) => ["workshop", "dice", ...(id === OWN_QUESTION ? [] : [id])],
});

/** Keeps what a link holds, and gives its id. */
export async function receiveQuestion(play: Play): Promise<string> {
  const isTwin = ({ id, value }: { id: string; value: Play }) =>
    id !== OWN_QUESTION && JSON.stringify(value) === JSON.stringify(play);
  return (await questions.all()).find(isTwin)?.id ?? questions.add(play);
}
