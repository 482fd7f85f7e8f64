use std::collections::BTreeMap;

use gridfall_sdl::{ArtFile, Canvas, Picture, Rgba, Sounds, TextStyle, Theme, ThemeFiles};

use crate::rig::{JEWEL, assets};

fn svg(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:l='http://www.w3.org/1999/xlink' viewBox='0 0 8 8'>\n{body}\n</svg>"
    )
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Picture::load(ArtFile {
        path: "art/x",
        bytes: bytes.as_ref(),
    })
    .unwrap_err()
    .to_string()
}

fn theme_of(manifests: &[&[u8]]) -> Result<Theme, Vec<String>> {
    let manifests = manifests
        .iter()
        .map(|bytes| ArtFile {
            path: "theme.toml",
            bytes,
        })
        .collect();
    Theme::load(
        &ThemeFiles {
            manifests,
            ..Default::default()
        },
        None,
    )
    .map_err(|errors| errors.iter().map(ToString::to_string).collect())
}

fn wav(rate: u32, frames: u32) -> Vec<u8> {
    let format = [1 << 16 | 1, rate, 2 * rate, 16 << 16 | 2]
        .map(u32::to_le_bytes)
        .concat();
    let parts: [&[u8]; 6] = [
        b"RIFF",
        &(36 + 2 * frames).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format,
        b"data",
        &(2 * frames).to_le_bytes(),
    ];
    [parts.concat(), vec![1; 2 * frames as usize]].concat()
}

fn sound(name: &str, bytes: &[u8]) -> Result<Sounds, String> {
    Sounds::load(
        &BTreeMap::from([(name, ArtFile { path: name, bytes })]),
        None,
    )
    .map_err(|errors| errors[0].to_string())
}

#[test]
fn a_faulty_svg_is_refused_with_its_place_and_cause() {
    let message = refusal(svg("<g></rect>"));
    let expected = "art/x:2:4: this is not a well-formed SVG: expected 'g' tag";
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_sprite_loads_with_a_warning_for_what_is_not_drawn() {
    let text = svg(" <image href='../other.png'/><text>7</text>");
    let files = ThemeFiles {
        sprites: BTreeMap::from([(
            "gem",
            ArtFile {
                path: "art/x",
                bytes: text.as_bytes(),
            },
        )]),
        ..Default::default()
    };
    let first = Theme::load(&files, None).unwrap();
    for theme in [Theme::load(&files, Some(&first)).unwrap(), first] {
        let warnings: Vec<_> = theme.warnings().iter().map(ToString::to_string).collect();
        assert!(
            matches!(&warnings[..], [it] if it.starts_with("art/x:2:2: `../other.png` is not drawn")),
            "{warnings:?}"
        );
    }
}

#[test]
fn sprites_past_the_limits_are_refused() {
    assert!(refusal(svg(&"<g id='a/>'>".repeat(100_000))).contains("nested too deeply"));
    assert!(refusal(svg(&" ".repeat(9 << 20))).contains("at most 8 MiB"));
    let tenfold: String = (1..=5)
        .map(|n| {
            format!(
                "<g id='g{n}'>{}</g>",
                format!("<use href='#g{}'/>", n - 1).repeat(7)
            )
        })
        .collect();
    assert!(
        refusal(svg(&format!(
            "<rect id='g0' width='1' height='1'/>{tenfold}"
        )))
        .contains("too many shapes")
    );
    let patterned = |size: u32, scale: u32| {
        let tile = format!(
            "<pattern id='p' width='{size}' height='4' patternUnits='userSpaceOnUse'><rect width='1' height='1'/></pattern>"
        );
        svg(&format!(
            "{tile}<rect width='8' height='8' fill='url(#p)' transform='scale({scale})'/>"
        ))
    };
    assert!(
        Picture::load(ArtFile {
            path: "fine",
            bytes: patterned(4, 1).as_bytes()
        })
        .is_ok()
    );
    for huge in [patterned(100_000, 1), patterned(4, 10_000)] {
        assert!(refusal(huge).contains("pattern that is too large"));
    }
    assert!(refusal(&Canvas::new(50, 50, &Theme::default()).to_png()[..60]).contains("damaged"));
}

#[test]
fn a_changed_sprite_shows_at_once_whatever_its_format() {
    let mut green = std::io::Cursor::new(Vec::new());
    let image = image::RgbImage::from_pixel(3, 3, [0, 255, 0].into());
    image
        .write_to(&mut green, image::ImageFormat::WebP)
        .unwrap();
    let mut blue = Canvas::new(3, 3, &Theme::default());
    blue.clear(Rgba::rgb(0, 0, 255));
    let mut canvas = Canvas::new(8, 8, &Theme::default());
    for (bytes, expected) in [
        (
            svg("<rect width='8' height='8' fill='red'/>").into_bytes(),
            [255, 0, 0],
        ),
        (blue.to_png(), [0, 0, 255]),
        (green.into_inner(), [0, 255, 0]),
    ] {
        let sprites = BTreeMap::from([(
            "gem",
            ArtFile {
                path: "gem",
                bytes: &bytes,
            },
        )]);
        let theme = Theme::load(
            &ThemeFiles {
                sprites,
                ..Default::default()
            },
            Some(canvas.theme()),
        )
        .unwrap();
        canvas.set_theme(&theme);
        canvas.clear(Rgba::BLACK);
        canvas.sprite("gem", canvas.bounds());
        assert_eq!(canvas.to_rgba()[..3], expected);
    }
}

#[test]
fn a_later_manifest_overrides_only_the_colours_it_names() {
    let utf16: Vec<u8> = "\u{feff}name = 'Two'\r\n[colors]\r\ntext = '#04050607'"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let theme = theme_of(&[
        b"\xef\xbb\xbf[colors]\ntext = '#ffffff'\nred = '#010203'",
        &utf16,
    ])
    .unwrap();
    assert_eq!(theme.name(), Some("Two"));
    assert_eq!(
        (theme.colors().text, theme.colors().gem("red")),
        (Rgba::new(4, 5, 6, 7), Some(Rgba::rgb(1, 2, 3)))
    );
}

#[test]
fn all_of_a_manifests_colour_faults_are_reported() {
    assert_eq!(
        theme_of(&[b"[colors]\ntext = 'white'\nacent = '#ffffff'"]).unwrap_err(),
        [
            "theme.toml:2:8: `white` is not a colour; write \"#rrggbb\", or \"#rrggbbaa\" with opacity",
            "theme.toml:3:1: a theme has no colour called `acent`; did you mean `accent`?"
        ]
    );
    assert!(
        theme_of(&[b"format = 2\nnew = 1"]).unwrap_err()[0]
            .starts_with("theme.toml:1:10: this theme is in format 2")
    );
    assert!(
        theme_of(&[b"\nfnot = 'a'"]).unwrap_err()[0]
            .starts_with("theme.toml:2:1: unknown field `fnot`")
    );
}

#[test]
fn a_themes_font_is_used_and_a_false_one_refused() {
    let with_font = |bytes| {
        Theme::load(
            &ThemeFiles {
                font: Some(ArtFile {
                    path: "f.ttf",
                    bytes,
                }),
                ..Default::default()
            },
            None,
        )
    };
    let mut canvas = Canvas::new(8, 8, &with_font(dejavu::sans_mono::bold()).unwrap());
    let style = TextStyle::new(20.0, Rgba::WHITE);
    assert_eq!(
        canvas.measure("iiii", &style, 0.0),
        canvas.measure("MMMM", &style, 0.0)
    );
    canvas.set_theme(&JEWEL);
    assert!(canvas.measure("iiii", &style, 0.0).x < canvas.measure("MMMM", &style, 0.0).x);
    // These share their family with a built-in font.
    let mut pixels = |bytes| {
        canvas.set_theme(&with_font(bytes).unwrap());
        canvas.resize(120, 30);
        canvas.clear(Rgba::BLACK);
        canvas.text("Gridfall", canvas.bounds(), &style);
        canvas.to_rgba()
    };
    let upright = pixels(dejavu::sans::regular());
    assert!(pixels(dejavu::sans::oblique()) != upright);
    assert!(pixels(dejavu::sans_condensed::regular()) != upright);
    assert_eq!(
        with_font(b"words").unwrap_err()[0].message,
        "this is not a font"
    );
}

#[test]
fn the_stock_effects_and_a_wav_decode() {
    for (name, bytes) in assets("sounds").iter().filter(|(name, _)| name != "music") {
        assert!(sound(name, bytes).unwrap().contains(name));
    }
    assert!(sound("beep", &wav(8000, 800)).unwrap().contains("beep"));
}

#[test]
fn sounds_that_are_too_long_or_damaged_are_refused() {
    let long = wav(8000, 31 * 8000);
    assert!(
        sound("pop", &long)
            .unwrap_err()
            .starts_with("pop: this sound is longer than 30 seconds")
    );
    assert!(sound("music", &long).is_ok());
    for bytes in [&b"not a sound"[..], &wav(8000, 0), &wav(0, 10), &long[..30]] {
        assert!(
            sound("pop", bytes)
                .unwrap_err()
                .starts_with("pop: this sound")
        );
    }
}
