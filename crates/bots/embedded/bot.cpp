// A Lionshare bot that plays both games. Make it stronger in offer, cut and line.
// A line that starts with "move" is its answer. Whatever else it prints goes to its log, so print freely.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using namespace std;
using Pair = pair<long long, long long>;  // A cell's row and column, or a point's x and y.
using Shape = set<Pair>;

mt19937 dice;

vector<Pair> parse(const string& text) {
  vector<Pair> pairs;
  istringstream input(text + ";");
  Pair next;
  for (char mark; input >> next.first >> mark >> next.second >> mark;) pairs.push_back(next);
  return pairs;
}

string spell(const Shape& cells, int down = 0, int right = 0) {
  string text;
  for (auto [row, column] : cells) text += ";" + to_string(row + down) + "," + to_string(column + right);
  return text.substr(1);
}

// Cookies

int side;
set<Pair> gone;
set<Shape> clashed;
vector<vector<Pair>> cutters;

// A cutter turned four ways, each shifted to 0,0.
vector<Shape> rotations(vector<Pair> cells) {
  vector<Shape> turns(4);
  for (Shape& turn : turns) {
    auto [top, left] = cells[0];
    for (auto [row, column] : cells) top = min(top, row), left = min(left, column);
    for (auto [row, column] : cells) turn.insert({row - top, column - left});
    for (Pair& cell : cells) cell = Pair(cell.second, -cell.first);
  }
  return turns;
}

// Grows a random cutter that hasn't clashed.
string offer(size_t size) {
  vector<Pair> cells = {{0, 0}};
  while (cells.size() < size) {
    Pair next = cells[dice() % cells.size()];
    (dice() % 2 ? next.first : next.second) += dice() % 2 ? 1 : -1;
    if (!count(cells.begin(), cells.end(), next)) cells.push_back(next);
  }
  Shape cutter = rotations(cells)[0];
  return clashed.count(cutter) ? offer(size) : spell(cutter);
}

// The largest cutter that fits, at the first place where it does.
string cut() {
  // The game's first cut must use the smallest cutter.
  sort(cutters.begin(), cutters.end(), [](auto& a, auto& b) { return a.size() > b.size(); });
  if (gone.empty()) reverse(cutters.begin(), cutters.end());
  for (auto& cutter : cutters) {
    auto shapes = rotations(cutter);
    for (int place = 0; place < side * side; place++) {
      auto is_dough = [&](Pair cell) {
        Pair moved(cell.first + place / side, cell.second + place % side);
        return moved.first < side && moved.second < side && !gone.count(moved);
      };
      for (auto& shape : shapes) {
        if (all_of(shape.begin(), shape.end(), is_dough)) return spell(shape, place / side, place % side);
      }
    }
  }
  abort();  // The referee asks only when there is a cut.
}

// Triangles. Points go by their indexes.

vector<Pair> points;
vector<pair<int, int>> legal;
bool drawn[64][64];

Pair arrow(int from, int to) {
  return {points[to].first - points[from].first, points[to].second - points[from].second};
}

// Twice the triangle's area. Its sign tells on which side of a-b the point c lies.
long long area(int a, int b, int c) {
  return arrow(a, b).first * arrow(a, c).second - arrow(a, b).second * arrow(a, c).first;
}

int side_of(int a, int b, int c) { return (area(a, b, c) > 0) - (area(a, b, c) < 0); }

long long dot(int origin, int a, int b) {
  return arrow(origin, a).first * arrow(origin, b).first + arrow(origin, a).second * arrow(origin, b).second;
}

// Whether p is on the line a-b, or too near it.
bool blocks(int p, int a, int b, __int128 clearance) {
  if (dot(a, b, p) <= 0 || dot(b, a, p) <= 0) return min(dot(p, a, a), dot(p, b, b)) < clearance * clearance;
  __int128 twice = area(a, b, p);
  return twice == 0 || twice * twice < clearance * clearance * dot(a, b, b);
}

void list_lines(long long clearance) {
  for (int a = 0, count = points.size(); a < count; a++) {
    for (int b = 0; b < a; b++) {
      bool is_clear = true;
      for (int p = 0; p < count; p++) is_clear &= p == a || p == b || !blocks(p, a, b, clearance);
      if (is_clear) legal.push_back({a, b});
    }
  }
}

void draw(int c, int d) {
  drawn[c][d] = drawn[d][c] = true;
  auto is_barred = [&](pair<int, int> line) {
    auto [a, b] = line;
    return drawn[a][b] || (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0);
  };
  legal.erase(remove_if(legal.begin(), legal.end(), is_barred), legal.end());
}

int captures(pair<int, int> line) {
  auto [a, b] = line;
  int total = 0;
  for (int c = 0, count = points.size(); c < count; c++) {
    bool is_captured = drawn[a][c] && drawn[b][c];
    for (int p = 0; is_captured && p < count; p++) {
      is_captured = abs(side_of(a, b, p) + side_of(b, c, p) + side_of(c, a, p)) < 3;
    }
    total += is_captured;
  }
  return total;
}

// The line that captures most, or else any.
string line() {
  shuffle(legal.begin(), legal.end(), dice);
  auto best = *max_element(legal.begin(), legal.end(), [](auto a, auto b) { return captures(a) < captures(b); });
  return to_string(best.first) + "-" + to_string(best.second);
}

// The protocol. endl flushes, which every answer needs.

int main(int count, char** arguments) {
  std::ifstream saved(count > 1 ? arguments[1] : "");  // a file from `lionshare ask --save`
  if (saved) std::cin.rdbuf(saved.rdbuf());
  map<string, string> values;
  for (string message; getline(cin, message);) {
    istringstream input(message);
    vector<string> words{istream_iterator<string>(input), {}};
    for (auto& word : words) {
      if (size_t sign = word.find('='); sign != string::npos) values[word.substr(0, sign)] = word.substr(sign + 1);
    }
    string word = words.empty() ? "" : words[0];
    if (word == "lionshare") {
      cout << "ready" << endl;
    } else if (word == "game") {
      dice.seed(stoul(values["seed"]));
      if (words[1] == "cookies") {
        side = stoi(values["side"]);
      } else {
        points = parse(values["points"]);
        list_lines(stoll(values["clearance"]));
      }
    } else if (word == "pick") {
      cout << "move " + offer(stoi(values["size"])) << endl;
    } else if (word == "clash") {
      for (auto& turn : rotations(parse(words[1]))) clashed.insert(turn);
    } else if (word == "cutter" && words[1] == values["seat"]) {
      cutters.push_back(parse(words[2]));
    } else if (word == "go") {
      cout << "move " + (points.empty() ? cut() : line()) << endl;
    } else if (word == "played" && points.empty()) {
      for (Pair cell : parse(words[2])) gone.insert(cell);
    } else if (word == "played") {
      draw(parse(words[2])[0].first, parse(words[2])[0].second);
    } else if (word == "end") {
      break;
    }
  }
}
