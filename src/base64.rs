//! Base64, for `data:` URLs.

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// `bytes` in the standard alphabet, with padding.
pub(crate) fn base64(bytes: &[u8]) -> String {
    let mut text = vec![b'='; bytes.len().div_ceil(3) * 4];
    // An index loop without calls, because whole pages pass through it unoptimised.
    let (digits, length) = (text.as_mut_slice(), bytes.len());
    let (mut read, mut written) = (0, 0);
    while read < length {
        let (has_second, has_third) = (read + 1 < length, read + 2 < length);
        let first = bytes[read] as usize;
        let second = if has_second { bytes[read + 1] } else { 0 } as usize;
        let third = if has_third { bytes[read + 2] } else { 0 } as usize;
        digits[written] = DIGITS[first >> 2];
        digits[written + 1] = DIGITS[(first & 3) << 4 | second >> 4];
        if has_second {
            digits[written + 2] = DIGITS[(second & 15) << 2 | third >> 6];
        }
        if has_third {
            digits[written + 3] = DIGITS[third & 63];
        }
        read += 3;
        written += 4;
    }
    String::from_utf8(text).expect("the digits are ASCII")
}

#[cfg(test)]
mod tests {
    use super::base64;

    #[test]
    fn pads_every_length() {
        let encoded = [
            "", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy",
        ];
        for (length, expected) in encoded.into_iter().enumerate() {
            assert_eq!(base64(&b"foobar"[..length]), expected);
        }
    }

    #[test]
    fn uses_the_standard_alphabet() {
        assert_eq!(base64(&[0xfb, 0xff, 0xbf, 0, 0, 0]), "+/+/AAAA");
    }
}
