// The games, in IndexedDB. `crates/app/src/snapshot.rs` makes the queries and the writes, and `Storage` in `app` says what they mean.

/** @typedef {{id: string, started_us: number, digest: string, json: string}} GameRow */
/** @typedef {{id: string, game: string, started_us: number, outcome: string}} RatedGame */
/** @typedef {{games: GameRow[], rated_games: RatedGame[], solutions: object[], deleted: string[]}} Writes */
/** @typedef {Record<string, unknown>} Known Each query's result, by the query's JSON. */

/** Copies of the app under other paths of one host may be other releases, and have their own games. */
export const DATABASE_NAME = `lionshare ${new URL("../../../", import.meta.url).pathname}`;

/** Only ever add to the end of this list: users' browsers have run the rest. @type {((database: IDBDatabase) => void)[]} */
const MIGRATIONS = [
  (database) => {
    const games = database.createObjectStore("games", { keyPath: "id" });
    games.createIndex("started_us", "started_us", { unique: true });
    games.createIndex("digest", "digest");
    // A ladder is one array, which is many times as quick to read as a row for each game.
    database.createObjectStore("ladders");
    database.createObjectStore("solutions", { keyPath: ["exercise", "day"] });
  },
];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(DATABASE_NAME, MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(request.result);
  };
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {unknown} error */
function explain(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError")
    return "that was not saved, because this device’s storage is full. Make some room, and try again";
  if (name === "VersionError") return "your games are kept by a newer Lionshare. Close all its tabs, and open it again";
  return `this browser doesn’t let Lionshare keep games, so nothing was saved. Allow this site to store data (${name || error})`;
}

/**
 * Does some work in one transaction, and ends when that is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(transaction: IDBTransaction) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work, mayReconnect = true) {
  connection ??= connect();
  const used = connection;
  try {
    const transaction = (await used).transaction(["games", "ladders", "solutions"], mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      const result = work(transaction);
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      result
        .catch((error) => {
          reject(transaction.error ?? error);
          transaction.abort();
        })
        // It had been aborted already.
        .catch(() => {});
    });
  } catch (error) {
    // A phone closes the connections of an app in the background, and Safari loses them in the middle of a transaction.
    if (connection === used) connection = undefined;
    used.then((database) => database.close()).catch(() => {});
    if (mayReconnect) return transact(mode, work, false);
    throw new Error(explain(error));
  }
}

/** @param {IDBObjectStore} games @param {number} before @param {number} count */
async function list(games, before, count) {
  const request = games.index("started_us").openCursor(IDBKeyRange.upperBound(before, true), "prev");
  const rows = [];
  for (let cursor = await resultOf(request); cursor && rows.length < count; cursor = await resultOf(request)) {
    rows.push(cursor.value);
    cursor.continue();
  }
  return rows;
}

/** @param {IDBTransaction} transaction @param {string} query */
async function runQuery(transaction, query) {
  const [name, key, count] = JSON.parse(query);
  const games = transaction.objectStore("games");
  if (name === "game") return (await resultOf(games.get(key))) ?? null;
  if (name === "list") return list(games, key, count);
  if (name === "ids") return resultOf(games.index("started_us").getAllKeys());
  if (name === "solutions") return resultOf(transaction.objectStore("solutions").getAll());
  if (name === "digest") return (await resultOf(games.index("digest").getKey(key))) ?? null;
  return (await resultOf(transaction.objectStore("ladders").get(key))) ?? [];
}

/** @param {IDBTransaction} transaction @param {string[]} queries @returns {Promise<Known>} */
async function runQueries(transaction, queries) {
  const results = await Promise.all(queries.map((query) => runQuery(transaction, query)));
  return Object.fromEntries(queries.map((query, index) => [query, results[index]]));
}

/** @param {IDBObjectStore} games @param {GameRow} row */
async function putGame(games, row) {
  const old = await resultOf(games.get(row.id));
  let start = old?.started_us ?? row.started_us;
  while (!old && (await resultOf(games.index("started_us").count(start)))) start += 1;
  games.put({ ...row, started_us: start });
}

/** @param {IDBObjectStore} ladders @param {string} game @param {RatedGame[]} ratedGames */
async function putRatedGames(ladders, game, ratedGames) {
  /** @type {RatedGame[]} */
  const ladder = (await resultOf(ladders.get(game))) ?? [];
  const byId = new Map(ladder.map((rated) => [rated.id, rated]));
  for (const rated of ratedGames.filter((rated) => rated.game === game))
    byId.set(rated.id, { ...(byId.get(rated.id) ?? rated), outcome: rated.outcome });
  const sorted = [...byId.values()].sort((a, b) => a.started_us - b.started_us || (a.id < b.id ? -1 : 1));
  ladders.put(sorted, game);
}

/** @param {string[]} queries */
export const read = (queries) => transact("readonly", (transaction) => runQueries(transaction, queries));

/**
 * Stores a request's writes if all that it read still holds, and says whether it did. Another tab may have come between.
 * @param {Known} known
 * @param {Writes} writes
 */
export function commit(known, { games, rated_games: ratedGames, solutions, deleted }) {
  return transact("readwrite", async (transaction) => {
    const current = await runQueries(transaction, Object.keys(known));
    if (JSON.stringify(current) !== JSON.stringify(known)) return false;
    for (const row of games) await putGame(transaction.objectStore("games"), row);
    for (const game of new Set(ratedGames.map((rated) => rated.game)))
      await putRatedGames(transaction.objectStore("ladders"), game, ratedGames);
    for (const solution of solutions) transaction.objectStore("solutions").put(solution);
    for (const id of deleted) transaction.objectStore("games").delete(id);
    return true;
  });
}
