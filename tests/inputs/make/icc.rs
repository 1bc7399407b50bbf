//! ICC colour profiles.

type Tag = (&'static [u8; 4], Vec<u8>);

pub const SRGB_PRIMARIES: [[f64; 3]; 3] = [
    [0.43607, 0.22249, 0.01392],
    [0.38515, 0.71687, 0.09708],
    [0.14307, 0.06061, 0.71410],
];

pub const P3_PRIMARIES: [[f64; 3]; 3] = [
    [0.5151, 0.2412, -0.0011],
    [0.292, 0.6922, 0.0419],
    [0.1571, 0.0666, 0.7841],
];

pub fn srgb_curve() -> Vec<u8> {
    let parameters = fixed(&[2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045]);
    [b"para\0\0\0\0\0\x03\0\0", &parameters[..]].concat()
}

/// sRGB's curve as a table, as older profiles have it.
pub fn sampled_srgb_curve() -> Vec<u8> {
    let samples = (0..1024).flat_map(|step| {
        let light = match f64::from(step) / 1023.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        ((light * 65535.0).round() as u16).to_be_bytes()
    });
    b"curv\0\0\0\0\0\0\x04\0"
        .iter()
        .copied()
        .chain(samples)
        .collect()
}

pub fn linear_curve() -> Vec<u8> {
    b"curv\0\0\0\0\0\0\0\0".to_vec()
}

pub fn gamma_curve(gamma: f64) -> Vec<u8> {
    let gamma = ((gamma * 256.0).round() as u16).to_be_bytes();
    [&b"curv\0\0\0\0\0\0\0\x01"[..], &gamma].concat()
}

pub fn rgb(primaries: [[f64; 3]; 3], curve: &[u8]) -> Vec<u8> {
    let [red, green, blue] = primaries.map(|xyz| [b"XYZ \0\0\0\0", &fixed(&xyz)[..]].concat());
    let tags = [
        (
            b"desc",
            b"mluc, and then nonsense that does no harm".to_vec(),
        ),
        (b"rXYZ", red),
        (b"gXYZ", green),
        (b"bXYZ", blue),
        (b"rTRC", curve.to_vec()),
        (b"gTRC", curve.to_vec()),
        (b"bTRC", curve.to_vec()),
    ];
    profile(b"mntrRGB XYZ ", &tags)
}

pub fn display_p3() -> Vec<u8> {
    rgb(P3_PRIMARIES, &srgb_curve())
}

pub fn grey(curve: Vec<u8>) -> Vec<u8> {
    profile(b"mntrGRAYXYZ ", &[(b"kTRC", curve)])
}

/// A table of three or four channels. The first takes white to a grey of lightness 50, which is 119
/// in sRGB, and the others do nothing.
pub fn greying_table(channels: u8) -> Vec<u8> {
    let ramp = Vec::from_iter(0..=255);
    let corners = 1 << channels;
    let lab = |corner| [if corner < corners / 2 { 255 } else { 128 }, 128, 128];
    let table = [
        b"mft1\0\0\0\0".to_vec(),
        vec![channels, 3, 2, 0],
        fixed(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
        ramp.repeat(channels.into()),
        (0..corners).flat_map(lab).collect(),
        ramp.repeat(3),
    ];
    let kind = if channels == 4 {
        b"prtrCMYKLab "
    } else {
        b"scnrRGB Lab "
    };
    profile(kind, &[(b"A2B0", table.concat())])
}

/// `kind` is the class, the stored colour space and the one that the tags lead to.
fn profile(kind: &[u8; 12], tags: &[Tag]) -> Vec<u8> {
    let long = |number: usize| (number as u32).to_be_bytes();
    let mut file = [
        &[0; 8][..],
        &[4, 0, 0, 0],
        kind,
        &[0; 12],
        b"acsp",
        &[0; 28],
    ]
    .concat();
    file.extend(fixed(&[0.9642, 1.0, 0.8249]));
    file.resize(128, 0);
    file.extend(long(tags.len()));
    let mut start = file.len() + 12 * tags.len();
    for (name, data) in tags {
        file.extend([**name, long(start), long(data.len())].concat());
        start += data.len();
    }
    file.extend(tags.iter().flat_map(|(_, data)| data));
    file[..4].copy_from_slice(&long(start));
    file
}

fn fixed(numbers: &[f64]) -> Vec<u8> {
    let bytes = |number: &f64| ((number * 65536.0).round() as i32).to_be_bytes();
    numbers.iter().flat_map(bytes).collect()
}
