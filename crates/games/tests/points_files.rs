//! Boards as people type them and tools save them.

use std::fs;

use lionshare_games::parse_points;
use lionshare_triangles::Point;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn points(pairs: &[[i32; 2]]) -> Vec<Point> {
    pairs.iter().copied().map(Point::from).collect()
}

#[test]
fn every_sample_file_is_the_same_board() {
    let expected = points(&[[1, 0], [5, 1], [0, 3], [3, 3], [6, 4], [2, 6], [4, 2]]);
    let files: Vec<_> =
        fs::read_dir("tests/data/points").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 8);
    for path in files {
        let mut expected = expected.clone();
        if path.ends_with("grid.csv") {
            expected.sort_by_key(|point| (point.y, point.x));
        }
        assert_eq!(parse_points(&fs::read_to_string(&path).unwrap()), Ok(expected), "{path:?}");
    }
}

#[test]
fn other_spellings_give_the_same_points() {
    let spellings = [
        "# my board, 3 points\n1 0 # top (left, 2)\n\n5,1 // next\n% done?\n0\t3",
        "(1, 0)\n(5, 1),\n(0,3);",
        "A (1, 0)\nB (5, 1)\nC (0, 3)",
        "points = [(1, 0), (5, 1), (0, 3)]",
        "array([[1., 0.],\n       [5., 1.],\n       [0., 3.]])",
        "[[1 0]\n [5 1]\n [0 3]]",
        "[\n  [\n    1,\n    0\n  ],\n  [\n    5,\n    1\n  ],\n  [\n    0,\n    3\n  ]\n]",
        "[\n  [1, 0],\n  [5, 1],\n  [0, 3]\n]",
        r#"{"points": [{"y": 0, "x": 1}, {"y": 1, "x": 5}, {"y": 3, "x": 0, "id": 9}]}"#,
        "[\n {\n  \"y\": 0,\n  \"x\": 1\n },\n {\n  \"y\": 1,\n  \"x\": 5\n },\n {\n  \"y\": 3,\n  \"x\": 0\n }\n]",
        r#"{"size": [300, 400], "points": [[1, 0], [5, 1], [0, 3]]}"#,
        r#"{"name": "a # (1, 2)", "board": {"size": [9, 9], "dots": [[1, 0], [5, 1], [0, 3]]}}"#,
        r#"{"columns": ["y", "x"], "index": [0, 1, 2], "data": [[0, 1], [1, 5], [3, 0]]}"#,
        "My board\n[\n[\n1,\n0\n],\n[5, 1],\n[0, 3]\n]\n",
        "X (mm) Y (mm)\n0 1 0\n1 5 1\n2 0 3",
        r#"{"B": [1, 0], "A": [5, 1], "C": [0, 3]}"#,
        r#"[{"id": 7, "at": [1, 0]}, {"id": 3, "at": [5, 1]}, {"id": 4, "at": [0, 3]}]"#,
        r#"[["y", "x"], ["0", "1"], [1, 5], [3.0, 0]]"#,
        "{\"x\": 1, \"y\": 0}\n{\"x\": 5, \"y\": 1}\n{\"x\": 0, \"y\": 3}",
        "board = {'size': (300, 400), 'points': [(1, 0), (5, 1), (0, 3),]}",
        "const points = [\n{\nx: 1, // first\ny: 0\n},\n{x: 5, y: 1},\n{x: 0, y: 3}\n];",
        "Points x and y\n1,0\n5,1\n0,3",
        "Board 2 of 7\nid x y\nA 1 0\nB 5 1\nC 0 3",
        "2026-09-14 board\ny;x\n0;1\n1;5\n3;0",
        "(0|1|0),\n(1|5|1),\n(2|0|3),",
        "\"1,0\", \"0,0\"\n\"5,0\", \"1,0\"\n\"0,0\", \"3,0\"",
        "2026-09-14 board\n1,0\n5,1\n0,3",
        "Week 3\n1 0\n5 1\n0 3",
        "x,y,note\n1,0,\"5 inch\n5,1\n0,3",
        "1,0;5,1;0,3",
        "[1 0; 5 1; 0 3]",
        "\"x\",\"y\"\r\"1\",\"0\"\r\"5\",\"1\"\r'0','3'",
        "\"1,0\"\n\"5,1\"\n\"0,3\"",
        "\"1,0\",\"0,0\"\n\"5,0\",\"1,0\"\n\"0,0\",\"3,0\"",
        "1,0 0,0\n5,0 1,0\n0,0 3,0",
        "1.000 0.000\n5.000 1.000\n0.000 3.000",
        "sep=;\nBoard 2 of 7;;\n;;\nPoint name;Y (mm);X (mm)\nTop left;0;1\nNext, 2;1;5\nPoint #3;3;0",
        "# y x\n0 1\n1 5\n3 0",
        "   x  y\n0  1  0\n1  5  1\n2  0  3",
        ",0,1\n0,1,0\n1,5,1\n2,0,3",
        "1 1 0\n2 5 1\n3 0 3",
        "y,x,\n0,1,0\n1,5,1\n3,0,2",
        "```csv\nname,x,y\nA,1,0\nB,5,1\nC,0,3\nTotal,6,4\n```",
        "3\n1 0\n5 1\n0 3",
        "| x | y |\n|---|---|\n| 1 | 0 |\n| 5 | 1 |\n| 0 | 3 |",
        "x,y,note\n1,0\n5,1,\"far, right\"\n0,3,7",
        "My grid\n0 1 0 0 0 0\n0 0 0 0 0 1\n0 0 0 0 0 0\n1 0 0 0 0 0",
        "010000\n000001\n000000\n100000",
        "[[0,1,0,0,0,0],[0,0,0,0,0,1],[0,0,0,0,0,0],[1,0,0,0,0,0]]",
    ];
    for text in spellings {
        assert_eq!(parse_points(text), Ok(points(&[[1, 0], [5, 1], [0, 3]])), "{text}");
    }
    assert_eq!(parse_points("0 0\n1 0\n0 1"), Ok(points(&[[0, 0], [1, 0], [0, 1]])));
}

#[test]
fn mistakes_are_named_with_their_line() {
    let too_many: String = (0..65).map(|x| format!("{x},{}\n", x * x)).collect();
    let mistakes = [
        ("1 0\n5 1\n\n1 0", "line 4: duplicate points: 0 and 2 are both at 1,0 (see line 1)"),
        ("x;y\n1;0\n5;1,5\n0;3", "line 3: point 1 has the fractional coordinate 1.5"),
        ("1 0\n5 1\n0 2000000", "line 3: point 2 has the coordinate 2000000"),
        ("1 0\n5 nan\n0 3", "line 2: point 1 has the coordinate NaN"),
        (&too_many, "too many points: there are 65"),
        ("1 0\n5 1", "too few points: there are 2"),
        ("1 o\n5 1\n0 3\n2 2", "line 1: a point needs two numbers"),
        ("1O,2O\n5,1\n0,3\n2,2", "line 1: a point needs two numbers"),
        ("1,0\n5,l\n0,3\n2,2", "line 2: y is \"l\", not a number"),
        ("x,y\n1,0\n5\n0,3\n2,2", "line 3: y is missing"),
        ("x,y\n1,0\n5,1,5\n0,3", "line 3: there are more numbers than"),
        ("1 0\n5 1 7\n0 3", "line 2: there are 3 numbers, and line 1 has 2"),
        ("4 1 0\n9 5 1\n2 0 3", "line 1: there are 3 numbers; add a header"),
        ("x;y\n1.000;0\n5;1\n0;3", "line 2: 1.000 may have decimals or a thousands separator"),
        ("0 1 0\n1 0\n1 1 1", "line 2: a grid's rows must be like its first"),
        ("x,y\n1,0\n#DIV/0!,1\n0,3\n2,2", "line 3: x is \"#DIV/0!\", not a number"),
        ("[[null, 0], [5, 1], [0, 3], [3, 3]]", "line 1: a point needs two numbers"),
        (
            r#"[{"x":5,"y":20},{"x":null,"y":35},{"x":40,"y":22},{"x":90,"y":95}]"#,
            "line 1: x is \"null\", not a number (point 1)",
        ),
        ("[{'x':5,'y':20},\n{'x':4},\n{'x':40,'y':22},{'x':90,'y':95}]", "item 1: y is missing"),
        ("[[1, 0], null, [5, 1], [0, 3]]", "line 1: x is missing (point 1)"),
        ("array([(1., 0.), (None, None), (5., 1.), (0., 3.)])", "line 1: x is \"None"),
        ("x,y\n#N/A,#N/A\n1,0\n5,1\n0,3", "line 2: x is \"#N/A\", not a number"),
        ("name,x,y\nA,10px,10\nB,1,0\nC,5,1\nD,0,3", "line 2: x is \"10px\", not a number"),
        ("name,x,y\nA,#REF!,#REF!\nB,1,0\nC,5,1\nD,0,3", "line 2: x is \"#REF!\", not a number"),
        ("name,x,y\nTop,,\nB,1,0\nC,5,1\nD,0,3", "line 2: x is missing"),
        ("Top,10px,10\nB,1,0\nC,5,1\nD,0,3", "line 1: a point needs two numbers"),
        ("Top,#REF!,#REF!\nB,1,0\nC,5,1\nD,0,3", "line 1: a point needs two numbers"),
        ("A,2,2\nname,x,y\nB,1,0\nC,5,1\nD,0,3", "line 1: a point needs two numbers"),
        ("[[1, 0], [5, 1], [0, 3], [4,", "the JSON is broken: EOF"),
        (
            r#"{"size": [9, 9] "points": [[1, 0], [5, 1], [0, 3]]}"#,
            "the JSON is broken: expected `,`",
        ),
        (
            r#"{"a": [[1, 0], [5, 1], [0, 3]], "b": [[2, 0], [6, 1], [1, 3]]}"#,
            "there are several lists",
        ),
        (",x,y\n0,1,\n1,5,\n2,0,", "line 2: y is missing"),
        ("id,x,y,z\n0,1,0,9\n1,,5,7\n2,0,3,9", "line 3: x is missing"),
        ("name,x,y\nA,1,0\nPoint 3,5,\nC,0,3", "line 3: y is missing"),
        ("x;y\n1;0\n5,5;\n0;3", "line 3: y is missing"),
        ("Dear Sir,\nI have no points.", "no points found"),
    ];
    for (text, expected) in mistakes {
        let message = parse_points(text)
            .map_or_else(|error| error.to_string(), |points| format!("{points:?}"));
        assert!(message.starts_with(expected), "{text}\ngave {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_table_reads_back(
        pairs in proptest::collection::btree_set([-1200..1200, -3..4], 3..12),
        separator in proptest::sample::select(vec![",", ", ", ";", "\t", " ", " | "]),
        quote in proptest::sample::select(vec!["", "\""]),
        [has_header, has_index] in any::<[bool; 2]>(),
    ) {
        let row = |cells: [String; 3]| {
            let cells = cells[usize::from(!has_index)..].iter().map(|cell| format!("{quote}{cell}{quote}"));
            cells.collect::<Vec<_>>().join(separator) + "\n"
        };
        let mut text = if has_header { row(["id", "X", "Y"].map(String::from)) } else { String::new() };
        text.extend((0..).zip(&pairs).map(|(index, &[x, y])| row([index, x, y].map(|number| number.to_string()))));
        prop_assert_eq!(parse_points(&text), Ok(points(&Vec::from_iter(pairs))), "{}", text);
    }

    #[test]
    fn a_spoiled_row_is_never_passed_over(
        cell in r"[0-9]{1,2}[a-z]{1,3}|#REF!|#N/A|null|",
        separator in "[,;\t|]",
        (row, column) in (0..4usize, 1..3usize),
        has_header: bool,
    ) {
        let mut rows = [["Top", "1", "0"], ["Left", "5", "1"], ["Far", "0", "3"], ["Low", "7", "7"]];
        rows[row][column] = &cell;
        let header = has_header.then_some(["name", "x", "y"]);
        let text = String::from_iter(header.iter().chain(&rows).map(|row| row.join(&separator) + "\n"));
        let line = format!("line {}:", row + 1 + usize::from(has_header));
        prop_assert!(parse_points(&text).is_err_and(|it| it.to_string().starts_with(&line)), "{}", text);
    }

    #[test]
    fn noise_gives_a_board_or_a_message(text in r##"[-01 2,;.\n\n\t"#xyé=\[\](){}]{0,60}"##) {
        match parse_points(&text) {
            Ok(points) => prop_assert!(points.len() >= 3),
            Err(error) => prop_assert!(error.to_string().contains(' ')),
        }
    }
}
