//! What the decoders need help with: WAV headers that misstate their lengths, and naming a format
//! that they cannot read.

/// The codes that a WAV file's `fmt ` chunk gives for what its data is.
const WAV_MP3: u16 = 0x55;
const WAV_OTHERS: [(u16, &str); 6] = [
    (0x31, "GSM in a WAV file"),
    (0x45, "G.726 in a WAV file"),
    (0xff, "AAC in a WAV file"),
    (0x161, "WMA in a WAV file"),
    (0x28f, "G.722 in a WAV file"),
    (0x2000, "AC-3 in a WAV file"),
];

/// Where the body of a WAV file's chunk called `name` starts.
fn wav_chunk(bytes: &[u8], name: &[u8; 4]) -> Option<usize> {
    let is_wav = matches!(bytes.get(..4)?, b"RIFF" | b"RF64") && bytes.get(8..12)? == b"WAVE";
    let mut at = is_wav.then_some(12)?;
    while bytes.get(at..at + 4)? != name {
        let length = length_before(bytes, at + 8)?;
        at += 8 + length + length % 2;
    }
    (at + 8 <= bytes.len()).then_some(at + 8)
}

fn length_before(bytes: &[u8], body: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(body - 4..)?.first_chunk()?) as usize)
}

fn wav_code(bytes: &[u8]) -> Option<u16> {
    let format = bytes.get(wav_chunk(bytes, b"fmt ")?..)?;
    Some(u16::from_le_bytes(*format.first_chunk()?))
}

/// `bytes` as the decoders want them. A WAV file is cut down to its format and its data, with their
/// true lengths: a recorder that streams one cannot go back to write those, and some miscount.
pub(super) fn mended(bytes: &[u8]) -> Vec<u8> {
    let body = |name| {
        let start = wav_chunk(bytes, name)?;
        let stated = length_before(bytes, start).filter(|&length| length > 0);
        let rest = &bytes[start..];
        Some(stated.and_then(|length| rest.get(..length)).unwrap_or(rest))
    };
    let (Some(format), Some(data)) = (body(b"fmt "), body(b"data")) else {
        return bytes.to_vec();
    };
    if wav_code(bytes) == Some(WAV_MP3) {
        return data.to_vec();
    }
    let chunk = |name: &[u8], body: &[u8]| {
        let padding: &[u8] = &[0][..body.len() % 2];
        [name, &(body.len() as u32).to_le_bytes(), body, padding].concat()
    };
    chunk(
        b"RIFF",
        &[
            b"WAVE".to_vec(),
            chunk(b"fmt ", format),
            chunk(b"data", data),
        ]
        .concat(),
    )
}

/// The name of the format of `bytes`, if it is a known one that cannot be played.
pub(super) fn unsupported(bytes: &[u8]) -> Option<&'static str> {
    let marks: [(usize, &[u8], &str); 11] = [
        (28, b"OpusHead", "Opus"),
        (28, b"Speex", "Speex"),
        (4, b"ftyp", "AAC or another MP4 sound"),
        (0, b"\xff\xf1", "AAC"),
        (0, b"\xff\xf9", "AAC"),
        (0, b"\x30\x26\xb2\x75", "WMA"),
        (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
        (0, b"MThd", "MIDI"),
        (0, b"caff", "Core Audio"),
        (0, b"#!AMR", "AMR"),
        (0, b".snd", "Sun AU"),
    ];
    let has = |at: usize, mark: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
    let marked = marks.into_iter().find(|&(at, mark, _)| has(at, mark));
    let in_wav = WAV_OTHERS
        .into_iter()
        .find(|&(code, _)| wav_code(bytes) == Some(code));
    marked
        .map(|(.., name)| name)
        .or(in_wav.map(|(_, name)| name))
}
