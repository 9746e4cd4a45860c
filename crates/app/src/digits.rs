//! Values as the digits of one large number, each in a base of its own, so that no bit is wasted.
//!
//! The number is written in letters and digits alone, which no messenger takes for punctuation.

const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u128 = ALPHABET.len() as u128;
/// No game has more moves, and no list is longer.
const MAX_COUNT: u64 = 2000;

/// It holds each digit and its base, from the least significant.
#[derive(Default)]
pub struct DigitWriter(Vec<(u128, u128)>);

impl DigitWriter {
    pub fn below(&mut self, value: usize, base: usize) {
        self.0.push((value as u128, base as u128));
    }

    pub fn flag(&mut self, flag: bool) {
        self.below(flag.into(), 2);
    }

    pub fn one_of<T: PartialEq>(&mut self, chosen: &T, options: &[T]) {
        let index = options.iter().position(|option| option == chosen);
        self.below(index.expect("it is one of them"), options.len());
    }

    /// Its length in bits, and then those bits.
    pub fn number(&mut self, number: u64) {
        let bits = u64::BITS - number.leading_zeros();
        self.0.extend([(bits.into(), 65), (number.into(), 1 << bits)]);
    }

    pub fn signed(&mut self, number: i64) {
        self.flag(number < 0);
        self.number(number.unsigned_abs());
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.count(items.len());
        items.iter().for_each(|item| write(self, item));
    }

    pub fn text(&mut self, text: &str) {
        self.list(text.as_bytes(), |digits, &byte| digits.below(byte.into(), 256));
    }

    pub fn finish(self) -> String {
        let mut places: Vec<u8> = Vec::new();
        for (digit, base) in self.0.into_iter().rev() {
            let mut carry = digit;
            for place in &mut places {
                carry += u128::from(*place) * base;
                (*place, carry) = ((carry % BASE) as u8, carry / BASE);
            }
            while carry > 0 {
                places.push((carry % BASE) as u8);
                carry /= BASE;
            }
        }
        places.into_iter().rev().map(|place| char::from(ALPHABET[usize::from(place)])).collect()
    }
}

/// Reads what a [`DigitWriter`] wrote, by the same calls in the same order. Past the end, it reads zeros.
pub struct DigitReader(Vec<u8>);

impl DigitReader {
    pub fn new(text: &str) -> Option<DigitReader> {
        let place = |byte| ALPHABET.iter().position(|&it| it == byte).map(|place| place as u8);
        text.bytes().map(place).collect::<Option<_>>().map(DigitReader)
    }

    fn digit(&mut self, base: u128) -> u128 {
        self.0.iter_mut().fold(0, |remainder, place| {
            let value = remainder * BASE + u128::from(*place);
            *place = (value / base) as u8;
            value % base
        })
    }

    pub fn below(&mut self, base: usize) -> usize {
        self.digit(base.max(1) as u128) as usize
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len())).copied()
    }

    pub fn number(&mut self) -> u64 {
        let bits = self.digit(65);
        self.digit(1 << bits) as u64
    }

    pub fn signed(&mut self) -> i64 {
        let (is_negative, size) = (self.flag(), self.number() as i64);
        if is_negative { size.wrapping_neg() } else { size }
    }

    pub fn count(&mut self) -> Option<usize> {
        Some(self.number()).filter(|&count| count <= MAX_COUNT).map(|count| count as usize)
    }

    pub fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    pub fn text(&mut self) -> Option<String> {
        String::from_utf8(self.list(|digits| Some(digits.below(256) as u8))?).ok()
    }

    pub fn is_at_end(&self) -> bool {
        self.0.iter().all(|&place| place == 0)
    }
}
