//! The logo and the icon of an exported game.

use std::io::Cursor;

use gridfall_content::Picture;
use gridfall_sdl::{Canvas, Panel, Rgba, TextStyle, Theme, vec2};
use gridfall_ui::Cut;
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};

const ICON_SIDE: u32 = 256;
/// The radius of an icon's corners.
const CORNER: f32 = 52.0;
/// Twice the logo's room on the title screen, for dense screens.
const LOGO_SIZE: (u32, u32) = (1440, 450);

pub(super) fn pixels(picture: Picture) -> RgbaImage {
    RgbaImage::from_raw(picture.width, picture.height, picture.rgba).unwrap_or_default()
}

pub(super) fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    (picture.write_to(&mut bytes, ImageFormat::Png)).expect("memory takes any picture");
    bytes.into_inner()
}

pub(super) fn resized(picture: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    imageops::resize(picture, width.max(1), height.max(1), FilterType::CatmullRom)
}

/// The whole of `picture`, in the middle of a square.
pub(super) fn icon_from(picture: Picture) -> RgbaImage {
    let scaled = |length: u32| length * ICON_SIDE / picture.width.max(picture.height);
    let (width, height) = (scaled(picture.width), scaled(picture.height));
    let mut icon = RgbaImage::new(ICON_SIDE, ICON_SIDE);
    let margin = |length| i64::from(ICON_SIDE - length) / 2;
    let fitted = resized(&pixels(picture), width, height);
    imageops::replace(&mut icon, &fitted, margin(width), margin(height));
    icon
}

/// The middle of a game's card, with round corners.
pub(super) fn icon_from_card(card: Picture) -> RgbaImage {
    // A card has a frame of its own, which must not show on two sides.
    let side = (card.width.min(card.height) * 9 / 10).max(1);
    let (x, y) = ((card.width - side) / 2, (card.height - side) / 2);
    let middle = imageops::crop_imm(&pixels(card), x, y, side, side).to_image();
    let mut icon = resized(&middle, ICON_SIDE, ICON_SIDE);
    let shape = transparent((ICON_SIDE, ICON_SIDE), &Theme::default(), |canvas| {
        canvas.panel(canvas.bounds(), &Panel::new(Rgba::WHITE, CORNER));
    });
    for (pixel, shape) in icon.pixels_mut().zip(shape.pixels()) {
        pixel[3] = pixel[3].min(shape[3]);
    }
    icon
}

/// The first letter of `title` on a tile, in the theme's colours.
pub(super) fn initial(title: &str, theme: &Theme) -> RgbaImage {
    let first = title.chars().find(|letter| letter.is_alphanumeric());
    let first = first.unwrap_or('★').to_uppercase().to_string();
    transparent((ICON_SIDE, ICON_SIDE), theme, |canvas| {
        let (colors, tile) = (canvas.colors(), canvas.bounds().inset(4.0));
        let panel = Panel::new(opaque(colors.button_hover), CORNER).gradient(opaque(colors.panel));
        canvas.panel(tile, &panel.edge(10.0, colors.accent));
        emboss(canvas, &first, 190.0);
    })
}

/// `title` in large raised letters, in the theme's font and colours.
pub(super) fn lettering(title: &str, theme: &Theme) -> RgbaImage {
    transparent(LOGO_SIZE, theme, |canvas| {
        let room = canvas.bounds().inset(40.0).size();
        let has_lines = title.contains(' ');
        let fits = |&size: &f32| {
            let style = TextStyle::new(size, Rgba::WHITE).bold();
            // A long word shrinks further before it is broken.
            let style = if has_lines { style.wrap() } else { style };
            let taken = canvas.measure(title, &style, room.x);
            taken.x <= room.x && taken.y <= room.y
        };
        let size = (4..=28).rev().map(|step| step as f32 * 10.0).find(fits);
        emboss(canvas, title, size.unwrap_or(40.0));
    })
}

fn emboss(canvas: &mut Canvas, text: &str, size: f32) {
    let (colors, room) = (canvas.colors(), canvas.bounds().pad(40.0, 0.0));
    let (rim, side) = (opaque(colors.panel.darken(0.5)), colors.accent.darken(0.45));
    let style = |color| TextStyle::new(size, color).bold().centered().wrap();
    let lowered = |steps: u8| room.offset(vec2(0.0, (f32::from(steps) - 3.0) * size * 0.012));
    for steps in [4, 0] {
        canvas.text(text, lowered(steps), &style(rim).outline(size * 0.06, rim));
    }
    for steps in [4, 3, 2, 1] {
        canvas.text(text, lowered(steps), &style(side));
    }
    let face = style(colors.accent.lighten(0.85)).gradient(colors.accent);
    canvas.text(text, lowered(0), &face);
}

fn opaque(color: Rgba) -> Rgba {
    Rgba { a: 255, ..color }
}

/// What `draw` draws, on nothing. A canvas is opaque, so it is drawn on black and on white: where
/// the two differ, the ground shows through by that much.
fn transparent(size: (u32, u32), theme: &Theme, draw: impl Fn(&mut Canvas)) -> RgbaImage {
    let mut canvas = Canvas::new(size.0, size.1, theme);
    let [mut black, white] = [Rgba::BLACK, Rgba::WHITE].map(|ground| {
        canvas.clear(ground);
        draw(&mut canvas);
        canvas.to_rgba()
    });
    for (pixel, on_white) in black.chunks_mut(4).zip(white.chunks(4)) {
        let alpha = 255 - on_white[1].saturating_sub(pixel[1]);
        for part in &mut pixel[..3] {
            *part = (u32::from(*part) * 255 / u32::from(alpha.max(1))).min(255) as u8;
        }
        pixel[3] = alpha;
    }
    RgbaImage::from_raw(size.0, size.1, black).unwrap_or_default()
}
