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
  const children = [captureLayer, lineLayer, ...layers, ...points, ...positions.map(drawPointNumber)];
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...children);
  /** @param {number[]} indexes */
  const positionsOf = (indexes) => indexes.map((index) => positions[index]);

  /** @param {Pick<TrianglesBoard, "lines" | "triangles">} board */
  function renderLines({ lines, triangles }) {
    syncChildren(captureLayer, triangles, ({ corners, seat }) => drawTriangle(positionsOf(corners), seat));
    syncChildren(lineLayer, lines, (ends) => drawLine(positionsOf(ends)));
  }

  /** @param {MoveMark} mark */
  const drawMark = ({ move, kind }) => drawLine(positionsOf(move.split("-").map(Number)), kind);

  return { picture, ratio: width / height, points, positions, positionsOf, renderLines, drawMark };
}
