/** @import { Lesson } from "../../js/game-module.js" */

/** @type {Lesson} */
export const lesson = {
  steps: [
    {
      title: "Close one",
      task: "Whoever draws a triangle’s third side wins it. Drag between two points to close one.",
    },
    {
      title: "Don’t give one away",
      task: "A second side lets your opponent draw the third. Find the one line that doesn’t.",
    },
    {
      title: "Count the safe lines",
      task: "Several lines give nothing away. Draw one that leaves your opponent no such line.",
    },
  ],
  ending: { title: "You know the game", text: "Close what you can, give nothing away, and count the safe lines." },
};
