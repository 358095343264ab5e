use crate::support::*;
use library::games::{grundy::mex, nimber::Nimber};

#[test]
fn small_products_follow_the_definition() {
    let mut table = [[0; 32]; 32];
    for a in 0..32 {
        for b in 0..32 {
            let corners = (0..a * b).map(|it| (it / b, it % b));
            table[a][b] = mex(corners.map(|(i, j)| table[i][b] ^ table[a][j] ^ table[i][j]));
            assert_eq!((Nimber(a as u64) * Nimber(b as u64)).0, table[a][b] as u64);
        }
    }
}

/// These laws leave only one product.
#[test]
fn they_are_a_field_with_the_rules_of_fermat_powers() {
    let random = &mut Random(1);
    for power in [1, 2, 4, 8, 16, 32].map(|bits| 1u64 << bits) {
        assert_eq!(Nimber(power).pow(2).0, power / 2 * 3);
        for smaller in (0..50).map(|_| random.next() % power) {
            assert_eq!((Nimber(power) * Nimber(smaller)).0, power * smaller);
        }
    }
    for _ in 0..3000 {
        let [a, b, c] = [(); 3].map(|()| Nimber(random.of_any_size(64) << random.below(64)));
        assert_eq!((a * b, a * b * c), (b * a, a * (b * c)));
        assert_eq!(a * (b + c), a * b - a * c);
        assert!(b.0 == 0 || a * b / b == a);
    }
    assert_refused("0 has no inverse", || Nimber(1) / Nimber(0));
}
