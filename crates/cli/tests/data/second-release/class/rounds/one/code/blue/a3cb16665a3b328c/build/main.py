import sys

lines = ["0-1", "0-2", "1-2"]
for words in map(str.split, sys.stdin):
    if words[0] == "lionshare":
        print("ready", flush=True)
    if words[0] == "played":
        lines.remove(words[2])
    if words[0] == "go":
        print("move", lines[0], flush=True)
