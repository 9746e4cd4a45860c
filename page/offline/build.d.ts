/** The build's folder, and each file's integrity hash by its path. */
declare const BUILD: { folder: string; files: Record<string, string> };
