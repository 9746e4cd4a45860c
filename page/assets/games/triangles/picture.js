/** @import { TrianglesBoard } from "../../../types/app.js" */
/** @import { MoveMark } from "../../js/game-module.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { svg, syncChildren } from "../../js/dom.js";
import { drawLine, drawPoint, drawPointNumber, drawTriangle, fitToPicture } from "./drawing.js";

/** The picture of a board's points, with the given layers between them and the lines. @param {Vector[]} places @param {SVGElement[]} layers */
export function createPicture(places, ...layers) {
  const { positions, width, height } = fitToPicture(places);
  const captureLayer = svg("g", { class: "captures" });
  const lineLayer = svg("g", { class: "lines" });
  const points = positions.map(drawPoint);
  const plane = svg("g", {}, captureLayer, lineLayer, ...layers, ...points, ...positions.map(drawPointNumber));
  const picture = svg("svg", { "aria-hidden": "true" }, plane);
  /** @param {number[]} indexes */
  const positionsOf = (indexes) => indexes.map((index) => positions[index]);

  /** Lays the board on its side, or upright. @param {boolean} isTurned */
  function setTurned(isTurned) {
    picture.setAttribute("viewBox", isTurned ? `0 ${-width} ${height} ${width}` : `0 0 ${width} ${height}`);
    plane.setAttribute("transform", `rotate(${isTurned ? -90 : 0})`);
    plane.classList.toggle("turned", isTurned);
  }

  /** With the extra move, the last turn may have several lines. @param {Pick<TrianglesBoard, "lines" | "drawn_by" | "triangles">} board */
  function renderLines({ lines, drawn_by: seats, triangles }) {
    syncChildren(captureLayer, triangles, ({ corners, seat }) => drawTriangle(positionsOf(corners), seat));
    syncChildren(lineLayer, lines, (ends) => drawLine(positionsOf(ends)));
    const turnStart = seats.findLastIndex((seat) => seat !== seats.at(-1)) + 1;
    for (const [index, line] of [...lineLayer.children].entries())
      line.classList.toggle("last-turn", index >= turnStart);
  }

  /** @param {MoveMark} mark */
  const drawMark = ({ move, kind }) => drawLine(positionsOf(move.split("-").map(Number)), kind);

  setTurned(false);
  return { picture, plane, ratio: width / height, points, positions, positionsOf, renderLines, drawMark, setTurned };
}
