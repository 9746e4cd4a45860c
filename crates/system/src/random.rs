//! The system's randomness. Each call asks it anew, since forked processes would share a
//! generator's state.

use lionshare_core::Seed;

/// A seed for a user who gave none. It is short enough to type.
pub fn random_seed() -> Seed {
    Seed(u64::from_le_bytes(random_bytes()) % 1_000_000_000_000)
}

/// A seed that a player can't guess. It is below 2⁵³, so that any JSON reader keeps it whole.
pub fn secret_seed() -> Seed {
    Seed(u64::from_le_bytes(random_bytes()) >> 11)
}

/// Text that nobody can guess, and that is safe in a URL.
pub fn random_id() -> String {
    hex::encode(random_bytes::<12>())
}

fn random_bytes<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes).expect("the system has randomness");
    bytes
}
