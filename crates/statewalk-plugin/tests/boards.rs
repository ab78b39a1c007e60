//! One board as people save it, and as they damage it.

use statewalk_plugin::{Text, free_or_wall};

const BOARD: [[u8; 4]; 3] = [[0, 0, 1, 1], [0, 0, 0, 1], [1, 0, 0, 0]];
const DIGITS: &str = "0011\n0001\n1000\n";

fn read(text: &Text) -> Result<Vec<Vec<u8>>, String> {
    let mut boards = text.boards(free_or_wall, "0 or 1").map_err(|error| error.to_string())?;
    assert_eq!(boards.len(), 1, "{text:?}");
    Ok(boards.remove(0).rows)
}

#[test]
fn every_way_of_writing_gives_the_same_board() {
    let bodies = [
        DIGITS,
        "..##\n...#\n#...",
        ". . # #\n. . . #\n# . . .",
        "0,0,1,1\r\n0,0,0,1\r\n1,0,0,0\r\n",
        "0;0;1;1;;\r;;;;\r0;0;0;1;;\r1;0;0;0;;\r",
        ",0,0,1,1\n,0,0,0,1\n,1,0,0,0",
        "0\t0\t1\t1\n\n0\t0\t0\t1\n1\t0\t0\t0",
        "0\u{a0}0\u{a0}1\u{3000}1\n  0  0  0  1\n1 0 0 0 // the goal",
        "\"0\",\"0\",\"1\",\"1\"\n\"0\",\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\",\"0\"",
        "００１１\n０００１\n１０００",
        "0.0 0.0 1.0 1.0\n0e+00 0 0 1.00\n1 0 0 0",
        "[[0,0,1,1],[0,0,0,1],[1,0,0,0]]",
        "[\n [\n  0,\n  0,\n  1,\n  1\n ],\n [0, 0, 0, 1],\n [1, 0, 0, 0],\n]",
        "{\"name\": \"a [1] b\", \"moves\": 4, \"board\": [[0,0,1,1],[0,0,0,1],[1,0,0,0]]}",
        "[\"..##\", \"...#\", \"#...\"]",
        "[0,0,1,1]\n[0,0,0,1]\n[1,0,0,0]",
        "[[0 0 1 1]\n [0 0 0 1]\n [1 0 0 0]]",
        "board = [[0,0,1,1],  # the top row (start)\n [0,0,0,1], [1,0,0,0]]",
        "maze1 = np.array(((0,0,1,1),(0,0,0,1),(1,0,0,0)), dtype=int)",
        "print(solution([[0,0,1,1],[0,0,0,1],[1,0,0,0]]))",
        "int[][] board = {{0,0,1,1},{0,0,0,1},{1,0,0,0}};",
        "int board[3][4] = {\n{0,0,1,1}, // it's the top\n{0,0,0,1}, /* middle */\n{1,0,0,0}};",
        "int[][] b = new int[][]{new int[]{0,0,1,1}, new int[] {0,0,0,1}, new int[]{1,0,0,0}};",
        "int[][] b =\n  new int[][] {{0,0,1,1},{0,0,0,1},{1,0,0,0}};",
        "let board = vec![vec![0,0,1,1], vec![0,0,0,1], vec![1,0,0,0]];",
    ];
    let headings = [
        "",
        "Maze 1\n",
        "Level 10 (hard) [draft]\n\n",
        "Bob's maze, 2026-01-01,,\n",
        "미로 찾기\n",
        "迷路\n",
        "Лабиринт №1\n=====\n",
        "# My maze\n",
        "3 4\n",
        "Robot\n3x4\n",
    ];
    for body in bodies {
        for heading in headings {
            let text = Text::new("maze", format!("{heading}{body}"));
            assert_eq!(read(&text), Ok(BOARD.map(Vec::from).to_vec()), "{heading}{body}");
        }
    }
}

#[test]
fn a_size_line_that_could_be_a_row() {
    let square = format!("10\n{}", "0000000000\n".repeat(10));
    assert_eq!(read(&Text::new("maze", square)).unwrap().len(), 10);
    assert_eq!(read(&Text::new("maze", "10\n00\n00")).unwrap().len(), 3);
}

#[test]
fn encodings() {
    let titled = format!("Labyrinthe à trous\n{DIGITS}");
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{bom}{titled}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let folder = tempfile::tempdir().unwrap();
    let saved = |bytes: &[u8]| {
        std::fs::write(folder.path().join("maze"), bytes).unwrap();
        Text::read(folder.path().join("maze"))
    };
    for bytes in [
        format!("\u{feff}{DIGITS}").into_bytes(),
        titled.chars().map(|character| character as u8).collect(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
    ] {
        assert_eq!(read(&saved(&bytes).unwrap()).unwrap(), BOARD);
    }
    let stray = saved(b"\xef\xbb\xbfa,b\r\nb,\xe9\r\nb,\xe8").unwrap_err().to_string();
    assert!(stray.ends_with("line 2: not valid UTF-8"), "{stray}");
    assert!(saved(b"PK\x03\x04\0\0\0\0").unwrap_err().to_string().contains("not a text file"));
}

#[test]
fn damage_is_refused_with_its_line() {
    for (saved, line, cause) in [
        ("", 1, "no board"),
        ("OO11\n0001\n1000", 1, "cell 1 is \"O\""),
        ("0ab1\n0001\n1000", 1, "cell 2 is \"a\""),
        ("0,0,one,1\n0,0,0,1\n1,0,0,0", 1, "\"one\""),
        ("0,n/a,n/a,n/a\n0,0,0,1\n1,0,0,0", 1, "\"n/a\""),
        ("0011 start\n0001\n1000", 1, "must be 0 or 1"),
        ("011\n0001\n1000", 1, "neither a row"),
        ("0011\n0021\n1000", 2, "cell 3 is \"2\""),
        ("0011\nsecond row\n1000", 2, "\"second\""),
        ("0011\n0001\n10oo", 3, "cell 3 is \"o\""),
        ("0011\n0001\n100", 3, "has 3 cells, but the others have 4"),
        ("0,0,1,1\n0,,0,0,1\n1,0,0,0", 2, "empty"),
        ("0,0,1,\n,0,0,1\n1,0,0,", 2, "another column"),
        ("5 4\n0011\n0001\n1000", 1, "size of the 3x4 board"),
        ("000\n000\n000\n\n000\n010\n000", 5, "second board"),
        ("000\n000\n\n010\n000", 4, "second board"),
        ("PPPP\n0001\n1000", 1, "cell 1 is \"P\""),
        ("[[0,0,1,1],\n[0,0,0,1]", 1, "never closed"),
        ("[[0,0,1,1],\n[0,0,0,1]]]", 2, "closes nothing"),
        ("[[0,0,1,1],\n0,0,0,1,\n[1,0,0,0]]", 2, "in no row"),
        ("[[0,0,1,1],\nnull,\n[1,0,0,0]]", 2, "in no row"),
        ("[[0,0,1,1],\n[a,b,c,d],\n[1,0,0,0]]", 2, "\"a\""),
        ("[[0,0,1,1],\n[],\n[1,0,0,0]]", 2, "no cells"),
        ("[[0,0,1,1],\n[0,[0],0,1]]", 2, "list inside"),
        ("[[true,false],[false,false]]", 1, "\"true\""),
        ("0,0,1,1\n[0,0,0,1]\n[1,0,0,0]", 1, "outside the brackets"),
        ("{\"goal\": [1,1],\n\"board\": [[0,0],[0,0]]}", 1, "beside the board"),
        (&"[".repeat(100_000), 1, "limit of 32"),
    ] {
        let message = read(&Text::new("maze", saved)).expect_err(saved);
        assert!(message.starts_with(&format!("maze, line {line}: ")), "{saved}: {message}");
        assert!(message.contains(cause), "{saved}: {message}");
    }
}

#[test]
fn several_boards_in_json_lines() {
    let text = Text::new("mazes", "{\"board\":[[0,0]]}\n{\"board\":[[0,1],[0,0]]}\n");
    let boards = text.boards(free_or_wall, "0 or 1").unwrap();
    assert_eq!(
        boards.iter().map(|board| &board.lines[..]).collect::<Vec<_>>(),
        [&[1][..], &[2, 2]]
    );
}

/// Each `#` might begin a comment. Looking to the end of the line for each would take minutes.
#[test]
fn a_large_board_of_hashes_on_one_line() {
    let row = format!("[{}]", ["#"; 700].join(", "));
    let saved = format!("[{}] # walls, all over [sic", vec![row; 700].join(","));
    assert_eq!(read(&Text::new("maze", saved)).unwrap().len(), 700);
}

#[test]
fn a_board_that_is_too_large_is_refused_from_a_few_rows() {
    let rows = |row: String, between: &str| vec![row; 300].join(between);
    let (packed, listed) = ("0".repeat(200), vec!["0"; 200].join(","));
    for saved in [
        rows(packed.clone(), "\n"),
        format!("A maze\r\n300 200\r\n{}\r\nThe end", rows(listed.clone(), "\r\n")),
        format!("[{}]", rows(format!("[{listed}]"), ",")),
        format!("{{\"board\": [{}]}}", rows(format!("\"{packed}\""), ",\n")),
    ] {
        let (text, cells_read) = (Text::new("maze", saved), std::cell::Cell::new(0));
        let cell = |cell: &str| {
            cells_read.set(cells_read.get() + 1);
            free_or_wall(cell)
        };
        let refusing = text.with_size_check(|rows, columns| Err(format!("no {rows}x{columns}")));
        let error = refusing.boards(cell, "0 or 1").unwrap_err().to_string();
        assert!(
            error.ends_with("no 300x200") && cells_read.get() < 20 * 200,
            "{error}, {cells_read:?}"
        );
        let boards = text.with_size_check(|_, _| Ok(())).boards(free_or_wall, "0 or 1").unwrap();
        assert_eq!(boards[0].rows, vec![[0; 200]; 300]);
    }
}
