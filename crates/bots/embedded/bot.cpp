// A Lionshare bot that plays both games. Its strategy comes first, then the rules, then the protocol.
// A line that starts with "move" is its answer. Whatever else it prints goes to its log, so print freely.

#include <algorithm>
#include <bitset>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

using namespace std;
using Pair = pair<long long, long long>;  // A cell's row and column, or a point's x and y.
using Cutter = vector<Pair>;
using Move = vector<int>;  // A cut's cells, or a line's two ends.

mt19937 dice;

// The strategy. Its functions are templates, so that they can stand before the classes that they use.

// Tries up to 500 legal moves, and keeps the one that leaves the largest lead. The game is Cookies or Triangles.
// Code for only one of them goes inside `if constexpr (Game::is_cookies)`.
template <class Game>
Move choose(Game& game) {
  vector<Move> moves = game.legal_moves(game.me);
  shuffle(moves.begin(), moves.end(), dice);
  moves.resize(min<size_t>(moves.size(), 500));
  Move best;
  double best_lead = 0;
  for (const Move& move : moves) {
    game.play(game.me, move);
    double lead = game.score[game.me] - game.score[game.opponent];
    game.undo();
    if (best.empty() || lead > best_lead) {
      best = move;
      best_lead = lead;
    }
  }
  return best;
}

// A cutter whose second row has `lower` of its cells, from the column `start`.
Cutter two_rows(int size, int lower, int start) {
  Cutter cutter;
  for (int column = 0; column < size - lower; column++) cutter.push_back({0, column});
  for (int column = 0; column < lower; column++) cutter.push_back({1, start + column});
  return cutter;
}

// The cutters to offer in turn. There can be five clashes, so it takes five that differ however they are turned.
template <class Cookies>
vector<Cutter> offers([[maybe_unused]] Cookies& game, int size) {
  return {two_rows(size, 2, 0), two_rows(size, 2, 1), two_rows(size, 2, -1), two_rows(size, 1, 1),
          two_rows(size, 1, 0)};
}

// The rules

using Values = map<string, string>;  // The key=value words of one of the referee's lines.

// The numbers in a text that has one mark between each two, such as "11,8,5".
vector<int> parse_numbers(const string& text) {
  vector<int> numbers;
  istringstream input(text);
  for (int number; input >> number; input.ignore()) numbers.push_back(number);
  return numbers;
}

vector<Pair> parse_pairs(const string& text) {
  vector<int> numbers = parse_numbers(text);
  vector<Pair> pairs;
  for (size_t index = 0; index + 1 < numbers.size(); index += 2) pairs.push_back({numbers[index], numbers[index + 1]});
  return pairs;
}

string spell_pairs(const vector<Pair>& pairs) {
  string text;
  for (auto [a, b] : pairs) text += ";" + to_string(a) + "," + to_string(b);
  return text.substr(1);
}

// What both games have. The seats are 0 and 1. Both also have these functions:
//   legal_moves(seat)  The moves that a seat could make if it were its turn.
//   count_moves(seat)  The number of those moves. Counting is far quicker than listing.
//   play(seat, move)   Makes one of a seat's legal moves, whoever's turn it is.
//   undo()             Takes back the last move.
//   mover()            The seat whose turn it is, or -1 at the end.
struct State {
  int me, opponent;
  double score[2] = {0, 0};
  double time_left = 0;  // The seconds on our clock when the referee last asked.

  explicit State(int seat) : me(seat), opponent(1 - seat) {}
};

// A cutter's different rotations, each shifted to 0,0 and sorted.
vector<Cutter> rotations(Cutter cutter) {
  vector<Cutter> turns;
  for (int turn = 0; turn < 4; turn++) {
    auto [top, left] = cutter[0];
    for (auto [row, column] : cutter) top = min(top, row), left = min(left, column);
    for (Pair& cell : cutter) cell = Pair(cell.first - top, cell.second - left);
    sort(cutter.begin(), cutter.end());
    if (!count(turns.begin(), turns.end(), cutter)) turns.push_back(cutter);
    for (Pair& cell : cutter) cell = Pair(cell.second, -cell.first);
  }
  return turns;
}

// A cell's number is `row * width + column`. A set of cells, such as the dough, has those bits.
// So `a & b` is the cells in both sets, `a & ~b` is those only in the first, and `a.count()` is their number.
using Cells = bitset<64 * 65>;

struct Cookies : State {
  static constexpr bool is_cookies = true;
  int side, width;
  vector<int> sizes;
  Cells dough;
  vector<Cutter> cutters[2];  // By seat, in the order of the draft.
  vector<Move> shapes[2];     // By seat, the cells' numbers for each rotation of each cutter.
  set<Cutter> clashed;
  vector<pair<int, Move>> history;  // Each cut's seat and cells.

  Cookies(int seat, Values rules) : State(seat), side(stoi(rules["side"])), sizes(parse_numbers(rules["sizes"])) {
    width = side + 1;  // A spare column without dough keeps a cut from wrapping round to the next row.
    for (int cell = 0; cell < side * width; cell++) dough[cell] = cell % width < side;
  }

  Move numbers(const vector<Pair>& cells) const {
    Move move;
    for (auto [row, column] : cells) move.push_back(row * width + column);
    return move;
  }

  void add_cutter(int seat, const Cutter& cutter) {
    cutters[seat].push_back(cutter);
    for (const Cutter& turn : rotations(cutter)) shapes[seat].push_back(numbers(turn));
  }

  // The cells where a shape's top left corner can go.
  Cells corners(const Move& shape) const {
    Cells places = ~Cells();
    for (int cell : shape) places &= dough >> cell;
    return places;
  }

  // The dough that a seat's cutters can still cover.
  Cells usable(int seat) const {
    Cells cells;
    for (const Move& shape : shapes[seat]) {
      Cells places = corners(shape);
      for (int cell : shape) cells |= places << cell;
    }
    return cells;
  }

  // The game's first cut must use the smallest cutter.
  bool is_allowed(const Move& shape) const {
    return !history.empty() || int(shape.size()) == *min_element(sizes.begin(), sizes.end());
  }

  vector<Move> legal_moves(int seat) const {
    vector<Move> moves;
    for (const Move& shape : shapes[seat]) {
      if (!is_allowed(shape)) continue;
      Cells places = corners(shape);
      for (int corner = 0; corner < side * width; corner++) {
        if (!places[corner]) continue;
        moves.push_back(shape);
        for (int& cell : moves.back()) cell += corner;
      }
    }
    return moves;
  }

  int count_moves(int seat) const {
    int total = 0;
    for (const Move& shape : shapes[seat]) total += is_allowed(shape) ? corners(shape).count() : 0;
    return total;
  }

  void play(int seat, const Move& move) {
    history.push_back({seat, move});
    for (int cell : move) dough.reset(cell);
    score[seat] += move.size();
  }

  void undo() {
    auto& [seat, move] = history.back();
    for (int cell : move) dough.set(cell);
    score[seat] -= move.size();
    history.pop_back();
  }

  int mover() const {
    int last = history.empty() ? 1 : history.back().first;
    for (int seat : {1 - last, last}) {
      if (count_moves(seat) > 0) return seat;
    }
    return -1;
  }

  Move parse_move(const string& text) const { return numbers(parse_pairs(text)); }

  string spell_move(const Move& move) const {
    vector<Pair> cells;
    for (int cell : move) cells.push_back({cell / width, cell % width});
    return spell_pairs(cells);
  }
};

// Twice the triangle's area. It is negative if c is on the right of the way from a to b.
long long area(Pair a, Pair b, Pair c) {
  return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
}

long long dot(Pair origin, Pair a, Pair b) {
  return (a.first - origin.first) * (b.first - origin.first) + (a.second - origin.second) * (b.second - origin.second);
}

// Whether p is on the line a-b, or too near it. The squares can be too large for a long long.
bool blocks(Pair p, Pair a, Pair b, __int128 clearance) {
  if (dot(a, b, p) <= 0 || dot(b, a, p) <= 0) return min(dot(p, a, a), dot(p, b, b)) < clearance * clearance;
  __int128 twice = area(a, b, p);
  return twice == 0 || twice * twice < clearance * clearance * dot(a, b, b);
}

// A line's ends are indexes into `points`. A set of points has those bits.
using Points = bitset<64>;

struct Triangles : State {
  struct Step {
    int seat;
    Move move;
    double gain;
    vector<pair<int, int>> legal_before;
  };

  static constexpr bool is_cookies = false;
  vector<Pair> points;
  bool scores_area, extra_move;
  Points left[64][64];  // left[a][b] is the points on the left of the way from a to b.
  Points joined[64];    // By point, the other ends of its drawn lines.
  vector<pair<int, int>> legal;
  vector<Step> history;

  Triangles(int seat, Values rules) : State(seat), points(parse_pairs(rules["points"])) {
    scores_area = rules["scoring"] == "area";
    extra_move = rules["extra_move"] == "true";
    long long clearance = stoll(rules["clearance"]);
    for (size_t a = 0; a < points.size(); a++) {
      for (size_t b = 0; b < points.size(); b++) {
        bool is_legal = a < b;
        for (size_t p = 0; p < points.size(); p++) {
          left[a][b][p] = area(points[a], points[b], points[p]) > 0;
          is_legal = is_legal && (p == a || p == b || !blocks(points[p], points[a], points[b], clearance));
        }
        if (is_legal) legal.emplace_back(a, b);
      }
    }
  }

  // Whether c and d are on opposite sides of the line a-b.
  bool separates(int a, int b, int c, int d) const {
    return (left[a][b][c] && left[b][a][d]) || (left[b][a][c] && left[a][b][d]);
  }

  // What a legal line would score.
  double gain(const Move& move) const { return gain_on_left(move[0], move[1]) + gain_on_left(move[1], move[0]); }

  double gain_on_left(int a, int b) const {
    for (size_t c = 0; c < points.size(); c++) {
      Points points_inside = left[a][b] & left[b][c] & left[c][a];
      if (joined[a][c] && joined[b][c] && left[a][b][c] && points_inside.none()) {
        return scores_area ? area(points[a], points[b], points[c]) / 2.0 : 1;
      }
    }
    return 0;
  }

  vector<Move> legal_moves([[maybe_unused]] int seat) const {
    vector<Move> moves;
    for (auto [a, b] : legal) moves.push_back({a, b});
    return moves;
  }

  int count_moves([[maybe_unused]] int seat) const { return legal.size(); }

  void play(int seat, const Move& move) {
    int a = move[0], b = move[1];
    history.push_back({seat, move, gain(move), legal});
    score[seat] += history.back().gain;
    joined[a][b] = joined[b][a] = true;
    auto is_ruled_out = [&](pair<int, int> line) {
      auto [c, d] = line;
      return joined[c][d] || (separates(a, b, c, d) && separates(c, d, a, b));
    };
    legal.erase(remove_if(legal.begin(), legal.end(), is_ruled_out), legal.end());
  }

  void undo() {
    const Step& last = history.back();
    int a = last.move[0], b = last.move[1];
    score[last.seat] -= last.gain;
    joined[a][b] = joined[b][a] = false;
    legal = last.legal_before;
    history.pop_back();
  }

  int mover() const {
    if (legal.empty()) return -1;
    if (history.empty()) return 0;
    const Step& last = history.back();
    return extra_move && last.gain > 0 ? last.seat : 1 - last.seat;
  }

  Move parse_move(const string& text) const { return parse_numbers(text); }

  string spell_move(const Move& move) const { return to_string(move[0]) + "-" + to_string(move[1]); }
};

// The protocol. endl flushes, which every answer needs.

struct Message {
  vector<string> words;
  Values values;
};

// Reads the referee's next line. The end of the input counts as "end".
Message read_message() {
  string line;
  if (!getline(cin >> ws, line)) line = "end";
  istringstream input(line);
  Message message{{istream_iterator<string>(input), {}}, {}};
  for (const string& word : message.words) {
    size_t sign = word.find('=');
    if (sign != string::npos) message.values[word.substr(0, sign)] = word.substr(sign + 1);
  }
  return message;
}

Cutter next_offer(Cookies& game, int size) {
  for (const Cutter& cutter : offers(game, size)) {
    vector<Cutter> turns = rotations(cutter);
    if (none_of(turns.begin(), turns.end(), [&](auto& turn) { return game.clashed.count(turn); })) return turns[0];
  }
  throw logic_error("every offer of size " + to_string(size) + " has clashed");
}

template <class Game>
void play_game(Game game) {
  while (true) {
    auto [words, values] = read_message();
    if (words[0] == "end") return;
    if (words[0] == "pick" || words[0] == "go") game.time_left = stod(values["time"]) / 1000;
    if (words[0] == "go") cout << "move " + game.spell_move(choose(game)) << endl;
    if (words[0] == "played") game.play(stoi(words[1]), game.parse_move(words[2]));
    if constexpr (Game::is_cookies) {
      if (words[0] == "pick") cout << "move " + spell_pairs(next_offer(game, stoi(values["size"]))) << endl;
      if (words[0] == "clash") game.clashed.insert(rotations(parse_pairs(words[1]))[0]);
      if (words[0] == "cutter") game.add_cutter(stoi(words[1]), parse_pairs(words[2]));
    }
  }
}

int main(int count, char** arguments) {
  ifstream saved(count > 1 ? arguments[1] : "");  // A file from `lionshare ask --save`.
  if (saved) cin.rdbuf(saved.rdbuf());
  while (true) {
    auto [words, values] = read_message();
    if (words[0] == "end") return 0;
    if (words[0] == "lionshare") cout << "ready" << endl;
    if (words[0] == "game") {
      dice.seed(stoul(values["seed"]));
      int seat = stoi(values["seat"]);
      words[1] == "cookies" ? play_game(Cookies(seat, values)) : play_game(Triangles(seat, values));
      return 0;
    }
  }
}
