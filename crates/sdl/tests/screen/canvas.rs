use gridfall_sdl::{Canvas, Paint, Panel, Picture, Rect, Rgba, TextStyle, Theme, vec2};

use crate::rig::JEWEL;

const RED: Rgba = Rgba::rgb(255, 0, 0);

fn pixel(canvas: &mut Canvas, x: usize, y: usize) -> [u8; 3] {
    let start = (y * canvas.bounds().w as usize + x) * 4;
    canvas.to_rgba()[start..start + 3].try_into().unwrap()
}

#[test]
fn colours_blend_add_and_clip() {
    let mut canvas = Canvas::new(40, 10, &Theme::default());
    canvas.clear(Rgba::rgb(0, 0, 200));
    canvas.clipped(Rect::new(0.0, 0.0, 10.0, 10.0), |canvas| {
        canvas.fill(canvas.bounds(), RED)
    });
    canvas.faded(0.5, |canvas| {
        canvas.fill(Rect::new(20.0, 0.0, 10.0, 10.0), RED)
    });
    let white = Picture::from_rgba(1, 1, vec![255; 4]).unwrap();
    canvas.picture(
        &white,
        Rect::new(30.0, 0.0, 10.0, 10.0),
        Paint::tinted(Rgba::rgb(0, 80, 80)).additive(),
    );
    let seen = [9, 10, 25, 35].map(|x| pixel(&mut canvas, x, 5));
    assert_eq!(
        seen,
        [[255, 0, 0], [0, 0, 200], [128, 0, 100], [0, 80, 255]]
    );
}

#[test]
fn a_picture_turns_clockwise() {
    let mut canvas = Canvas::new(40, 40, &Theme::default());
    let red_then_blue = Picture::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
    canvas.picture(
        &red_then_blue,
        Rect::new(0.0, 15.0, 40.0, 10.0),
        Paint::PLAIN.rotate(std::f32::consts::FRAC_PI_2),
    );
    assert_eq!(
        [(20, 2), (20, 37), (2, 20)].map(|(x, y)| pixel(&mut canvas, x, y)),
        [[255, 0, 0], [0, 0, 255], [0, 0, 0]]
    );
}

#[test]
fn a_stretched_panel_has_round_corners_and_no_seam() {
    for zoom in [1.0, 0.93] {
        let mut canvas = Canvas::new(200, 40, &Theme::default());
        canvas.zoomed(vec2(100.0, 20.0), zoom, |canvas| {
            canvas.panel(canvas.bounds(), &Panel::new(RED.fade(0.5), 15.0))
        });
        assert_eq!(pixel(&mut canvas, 1, 1), [0, 0, 0]);
        assert!((12..188).all(|x| pixel(&mut canvas, x, 20) == [128, 0, 0]));
    }
}

#[test]
fn redrawing_only_what_changed_gives_the_same_picture_as_redrawing_it_all() {
    let draw = |canvas: &mut Canvas, frame: f32| {
        canvas.clear(Rgba::rgb(10, 20, 30));
        canvas.text(
            "Still",
            Rect::new(120.0, 100.0, 80.0, 40.0),
            &TextStyle::new(24.0, Rgba::WHITE),
        );
        let paint = Paint::PLAIN.rotate(frame * 0.4).scale(1.0 + frame / 20.0);
        canvas.sprite_with(
            "gem-red",
            Rect::new(frame * 17.3 - 30.0, frame * 11.1, 50.0, 50.0),
            paint,
        );
    };
    let mut kept = Canvas::new(250, 200, &JEWEL);
    for frame in 0..16 {
        let mut fresh = Canvas::new(250, 200, &JEWEL);
        draw(&mut kept, frame as f32);
        draw(&mut fresh, frame as f32);
        assert!(kept.to_rgba() == fresh.to_rgba(), "frame {frame} differs");
    }
}

#[test]
fn accented_greek_and_cyrillic_letters_each_have_a_shape_of_their_own() {
    for style in [
        TextStyle::new(24.0, Rgba::WHITE),
        TextStyle::new(24.0, Rgba::WHITE).bold(),
        TextStyle::new(24.0, Rgba::WHITE).mono(),
    ] {
        let mut canvas = Canvas::new(40, 40, &Theme::default());
        let shapes = ["", "\u{10fffd}", "e", "é", "ő", "λ", "ώ", "ж", "ї", "→"].map(|letter| {
            canvas.clear(Rgba::BLACK);
            canvas.text(letter, canvas.bounds(), &style);
            canvas.to_rgba()
        });
        assert_eq!(
            shapes
                .iter()
                .collect::<std::collections::BTreeSet<_>>()
                .len(),
            shapes.len()
        );
    }
}

#[test]
fn text_wraps_and_shrinks_to_fit() {
    let mut canvas = Canvas::new(200, 200, &Theme::default());
    let (text, style) = (
        "a line that is much too long for its box",
        TextStyle::new(20.0, Rgba::WHITE),
    );
    let room = Rect::new(0.0, 0.0, 150.0, 40.0);
    assert!(canvas.text(text, room, &style).w > 300.0);
    let wrapped = canvas.text(text, room, &style.wrap());
    assert!(wrapped.w <= 150.0 && wrapped.h > 70.0);
    for style in [style.fit(), style.wrap().fit()] {
        let fitted = canvas.text(text, room, &style);
        assert!(
            fitted.w <= 150.0 && fitted.w > 100.0 && fitted.h <= 40.0,
            "{fitted:?}"
        );
    }
}

#[test]
fn odd_text_and_odd_sizes_draw_without_a_panic() {
    let mut canvas = Canvas::new(64, 64, &JEWEL);
    let style = TextStyle::new(14.0, Rgba::WHITE)
        .outline(1.0, RED)
        .shadow(RED);
    for text in [
        "a\u{1c}אב\u{2029}c",
        "a\rא\n\rb",
        "\0\t\u{301}\u{202e}x",
        &"é".repeat(100_000),
        &"\n.".repeat(3000),
    ] {
        canvas.text(text, canvas.bounds(), &style);
    }
    for size in [0.0, -5.0, 0.4, 1.0, 2.5, f32::NAN] {
        let rect = Rect::new(-0.5, 63.5, size, size);
        canvas.text("x", rect, &TextStyle::new(size, RED).wrap().fit());
        canvas.panel(rect, &Panel::new(RED, size).shadow(size, RED));
        canvas.sprite_with("gem-red", rect, Paint::PLAIN.scale(size).rotate(size));
        canvas.line(rect.origin(), rect.size(), size, RED);
    }
    assert_eq!(&canvas.to_png()[1..4], b"PNG");
}

#[test]
fn a_missing_sprite_shows_as_a_chequer() {
    let mut canvas = Canvas::new(80, 80, &Theme::default());
    canvas.sprite("nothing", canvas.bounds());
    assert_eq!(pixel(&mut canvas, 16, 16), [255, 0, 255]);
}

#[test]
fn kept_bitmaps_stay_within_their_budget() {
    let mut canvas = Canvas::new(64, 64, &Theme::default());
    let picture = Picture::load(gridfall_sdl::ArtFile {
        path: "",
        bytes: b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    })
    .unwrap();
    for size in 500..540 {
        canvas.clear(Rgba::BLACK);
        canvas.picture(
            &picture,
            Rect::new(0.0, 0.0, size as f32, 500.0),
            Paint::PLAIN,
        );
        assert!((1 << 19..14 << 20).contains(&canvas.cached_bytes()));
    }
}

#[test]
fn control_codes_in_a_text_draw_nothing() {
    let drawn = |text: &str| {
        let mut canvas = Canvas::new(120, 40, &Theme::default());
        canvas.text(text, canvas.bounds(), &TextStyle::new(20.0, Rgba::WHITE));
        canvas.to_rgba()
    };
    assert!(drawn("\u{1b}ru\u{7}\u{0}b\u{9b}y\u{7f}") == drawn("ruby"));
}

#[test]
fn text_is_cut_before_it_gets_unreadable_or_leaves_its_room() {
    let mut canvas = Canvas::new(400, 200, &Theme::default());
    let (room, plain) = (
        Rect::new(20.0, 20.0, 150.0, 40.0),
        TextStyle::new(20.0, Rgba::WHITE).fit(),
    );
    for style in [plain, plain.wrap()] {
        assert_eq!(
            canvas.cut_to_fit("A little too long for it", room, &style, 11.0),
            "A little too long for it"
        );
        for long in [
            "many wörds ".repeat(30),
            "x".repeat(300),
            "line\n".repeat(20),
        ] {
            let cut = canvas.cut_to_fit(&long, room, &style, 11.0);
            let taken = canvas.text(&cut, room, &style);
            assert!(cut.ends_with('…') && cut.len() > 8, "{cut}");
            assert!(
                taken.w <= room.w && taken.h <= room.h && taken.h > 12.0,
                "{cut}: {taken:?}"
            );
        }
    }
}
