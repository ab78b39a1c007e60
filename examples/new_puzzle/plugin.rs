use statewalk_plugin::{Fill, Input, InputError, Instance, NoOptions, Picture, Puzzle, Value};

use crate::rules::{Pancakes, Stack};

impl Puzzle for Pancakes {
    const NAME: &str = "pancakes";
    const ABOUT: &str = "Sort a stack by flipping its top";
    const EXAMPLE: &str = "3,1,4,2";
    type Options = NoOptions;

    fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        let text = input.argument();
        let sizes: Option<Vec<u8>> = text.split(',').map(|size| size.parse().ok()).collect();
        match sizes.and_then(|sizes| Pancakes::new(&sizes)) {
            Some(pancakes) => Ok(vec![Instance::new(text, pancakes)]),
            None => Err(InputError::new("give each of the sizes 1 to n once, for n below 32")),
        }
    }

    fn show_state(&self, stack: &Stack) -> Value {
        stack[..self.height].iter().map(|size| size + 1).collect()
    }

    fn show_action(&self, flipped: &usize) -> String {
        format!("flip {flipped}")
    }

    fn draw(&self, stack: &Stack) -> Option<Picture> {
        Some(Picture::new(self.height, self.height, |(row, column)| {
            if column <= stack[row].into() { Fill::Piece(stack[row]) } else { Fill::Blank }
        }))
    }
}
