/** @import { Game, Scene } from "../../js/types.js" */
/** @import { Board } from "./types.js" */
import { mountBoard } from "./board.js";
import { cover } from "./picture.js";

/** @type {Game<Board>} */
export const triangles = {
  name: "triangles",
  title: "Triangles",
  tagline: "Join the points, and close the most triangles.",
  rules: [
    "Take turns to join two points with a straight line. It may not cross another line, or brush past a point.",
    "Close a triangle with no point inside and it is yours, whoever drew its other sides. That gives no extra move.",
    "When no line is left, the most triangles win, or the most area if you chose that.",
  ],
  choices: [
    {
      name: "scoring",
      label: "Score by",
      values: [
        ["count", "Count"],
        ["area", "Area"],
      ],
      initial: "count",
    },
    {
      name: "points",
      label: "Points",
      values: [12, 16, 20, 25, 30].map((count) => [count, String(count)]),
      initial: 12,
    },
  ],
  cover,
  optionsOf: ({ points, scoring }) => ({ points: points.length, scoring }),
  mount(table) {
    /** @type {((scene: Scene<Board>) => void) | undefined} */
    let show;
    return (scene) => {
      show ??= mountBoard(table, scene);
      show(scene);
    };
  },
};
