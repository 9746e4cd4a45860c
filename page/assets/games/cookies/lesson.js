/** @import { Lesson } from "../../js/game-module.js" */

/** @type {Lesson} */
export const lesson = {
  steps: [
    {
      title: "Cut",
      task: "A cookie scores its size. Tap the dough to place your long cutter in a gap, and press Cut.",
    },
    {
      title: "Leave a gap that only you fit",
      task: "Their cutters are two cells wide. Pick your L below, and cut so that it leaves a lane for your long one.",
    },
    {
      title: "Spoil theirs",
      task: "Your lane on the left can wait, as only you fit it. First spoil the gap that their cutters need.",
    },
  ],
  ending: {
    title: "Now design your cutters",
    text: "A full game starts with each of you drawing three cutters in secret. Slim ones are strong. If you both draw the same, neither gets it.",
  },
};
