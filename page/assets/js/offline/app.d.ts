// What the packager generates from `crates/wasm/src/exports.rs`.

export default function load(options: { module_or_path: URL }): Promise<unknown>;
export function answer(question: string): string;
export function provideLearned(files: string): void;
export function readFile(
  file: { readInto(buffer: Uint8Array): number; takeBatch(json: string): void },
  nowUs: number,
): void;
