use super::*;

const LIMITS: SvgLimits = SvgLimits {
    noun: "a test",
    elements: 100_000,
    shapes: 1_000_000,
    pattern_size: 3.0,
    seconds: 1.0,
    least_side: 1000,
};

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{body}</svg>")
}

fn refusal(text: &str) -> String {
    Svg::read(text.into(), &LIMITS)
        .err()
        .map_or("accepted".into(), |error| error.message)
}

/// `levels` elements, each made from its own number and the one before.
fn chain(levels: u32, link: impl Fn(u32, u32) -> String) -> String {
    (1..=levels).map(|n| link(n, n - 1)).collect()
}

#[test]
fn each_way_of_being_slow_is_refused_with_its_cause() {
    let square = |attributes: &str| format!("<rect width='10' height='10' {attributes}/>");
    let filtered = |steps: &str| {
        format!(
            "<filter id='f'>{steps}</filter>{}",
            square("filter='url(#f)'")
        )
    };
    let zigzag = format!("d='M0 0{}'", "l.001 9 .001-9".repeat(20_000));
    let kernel = format!(
        "<feConvolveMatrix order='40' kernelMatrix='{}'/>",
        "1 ".repeat(1600)
    );
    let markers = chain(6, |n, before| {
        format!(
            "<marker id='m{n}'><path d='M0 0{}' marker-mid='url(#m{before})'/></marker>",
            "l1 1".repeat(40)
        )
    });
    let masks = chain(30, |n, before| {
        let part = square(&format!("class='k{before}'")).repeat(2);
        format!("<style>.k{n}{{mask:url(#k{n})}}</style><mask id='k{n}'>{part}</mask>")
    });
    let pattern = format!(
        "<pattern id='p' width='1' height='1'>{}</pattern>",
        square("")
    );
    let nested = format!("{}{}", "<g>".repeat(60), "</g>".repeat(60));
    for (body, work) in [
        (
            filtered(&"<feTurbulence numOctaves='20'/>".repeat(3)),
            Work::Filters,
        ),
        (
            filtered(&"<feGaussianBlur stdDeviation='1'/>".repeat(200)),
            Work::Filters,
        ),
        (filtered(&kernel), Work::Filters),
        (square("fill-opacity='.5'").repeat(5000), Work::Shapes),
        (format!("<path {zigzag}/>"), Work::Shapes),
        (square("opacity='.5'").repeat(500), Work::Layers),
        (
            square("fill='none' stroke='red' stroke-dasharray='.0001'").repeat(9),
            Work::Dashes,
        ),
        (
            pattern + &square("fill='url(#p)'").repeat(100),
            Work::Patterns,
        ),
        (
            format!("<path id='z' {zigzag}/>{}", "<use href='#z'/>".repeat(9000)),
            Work::Copies,
        ),
        (markers, Work::Copies),
        (masks, Work::Copies),
        (format!("<text>{}</text>", "a".repeat(50_000)), Work::Text),
        (
            format!("<text>{}</text>", "<tspan>a</tspan>".repeat(2000)),
            Work::Text,
        ),
        (
            format!(
                "<text id='t'>{}</text>{}",
                "a".repeat(500),
                "<use href='#t'/>".repeat(500)
            ),
            Work::Text,
        ),
        (
            format!(
                "<image id='i' width='10' height='10' href='{}'/>{}",
                embedded(&dot()),
                "<use href='#i'/>".repeat(50)
            ),
            Work::Pictures,
        ),
        (
            format!(
                "<image width='1' height='1' href='{}'/>",
                embedded(svg("").as_bytes())
            )
            .repeat(40),
            Work::Pictures,
        ),
        (
            format!("<style>x{}{{fill:red}}</style>{nested}", " g".repeat(20)),
            Work::Styles,
        ),
    ] {
        assert_eq!(
            refusal(&svg(&body)),
            too_slow(work).message,
            "{:.200}",
            body
        );
    }
}

#[test]
fn markup_that_would_stall_or_overflow_the_parser_is_refused() {
    let deep = svg(&"<g>".repeat(100_000));
    for prolog in [
        "<!DOCTYPE svg [<!ENTITY a '<!--'>]>",
        "<!DOCTYPE svg SYSTEM '<?'>",
        "<!DOCTYPE svg [<!ATTLIST '>]>",
    ] {
        assert!(
            refusal(&format!("{prolog}{deep}")).contains("nested too deeply"),
            "{prolog}"
        );
    }
    let with_entity =
        |value: &str, body: &str| format!("<!DOCTYPE svg [<!ENTITY a '{value}'>]>{}", svg(body));
    assert!(refusal(&with_entity(&"<g>".repeat(9000), "&a;")).contains("nested too deeply"));
    assert!(refusal(&with_entity(&"x".repeat(50_000), &"&a;".repeat(50_000))).contains("entities"));
    assert_eq!(
        refusal(&with_entity("red", "<rect fill='&a;'/>")),
        "accepted"
    );
    let attributes = chain(300, |n, _| format!(" a{n}=''"));
    assert!(refusal(&svg(&format!("<g{attributes}/>"))).contains("too many attributes"));
}

#[test]
fn references_that_lead_in_a_circle_are_harmless() {
    let circle = "<mask id='a' mask='url(#a)'><rect width='5' height='5' mask='url(#a)'/></mask>\
                  <g id='g'><use href='#g'/><rect width='5' height='5' mask='url(#a)'/></g>";
    Svg::read(svg(circle).into(), &LIMITS)
        .unwrap()
        .0
        .draw((8, 8))
        .unwrap();
}

#[test]
fn a_size_that_would_take_too_long_is_drawn_smaller_and_scaled_up() {
    let limits = SvgLimits {
        seconds: 0.0003,
        least_side: 16,
        ..LIMITS
    };
    let (svg, _) = Svg::read(
        svg(&"<rect width='10' height='10' fill='red'/>".repeat(20)).into(),
        &limits,
    )
    .unwrap();
    assert_eq!(svg.affordable_size((40, 40)), (40, 40));
    assert!(svg.affordable_size((600, 600)).0 <= 150);
    let pixmap = svg.draw((600, 600)).unwrap();
    assert_eq!((pixmap.width(), pixmap.height()), (600, 600));
    assert!(
        pixmap
            .data()
            .chunks(4)
            .all(|pixel| pixel == [255, 0, 0, 255])
    );
}

const RED: [u8; 4] = [255, 0, 0, 255];

fn embedded(bytes: &[u8]) -> String {
    use base64::Engine;
    let encoded = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!("data:image/png;base64,{encoded}")
}

fn encode(image: RgbaImage, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn dot() -> Vec<u8> {
    encode(
        RgbaImage::from_pixel(1, 1, RED.into()),
        image::ImageFormat::Png,
    )
}

/// The pixels at 40 by 40, and the warnings.
fn drawn(bytes: impl Into<Vec<u8>>) -> (Vec<[u8; 4]>, Vec<Fault>) {
    let (svg, warnings) = Svg::read(bytes.into(), &LIMITS).unwrap();
    let pixels = svg.draw((40, 40)).unwrap().take_demultiplied();
    (pixels.as_chunks().0.to_vec(), warnings)
}

/// The middle pixel of a drawing that has no warnings.
#[track_caller]
fn middle(body: &str) -> [u8; 4] {
    let (pixels, warnings) = drawn(svg(body));
    assert_eq!(warnings, [], "{body}");
    pixels[20 * 40 + 20]
}

#[test]
fn modern_colors_come_out_in_srgb() {
    for (color, expected) in [
        ("color(display-p3 0.8784 0.1882 0.3137)", [244, 0, 76, 255]),
        ("oklch(62.8% 0.2577 29.23)", RED),
        ("lab(54.29 80.8 69.89)", RED),
        ("rgb(255 0 0 / 50%)", [255, 0, 0, 128]),
        ("light-dark(rgb(255, 0, 0), rgb(0, 0, 0))", RED),
        ("color-mix(in srgb, red 75%, blue)", [191, 0, 64, 255]),
        ("currentcolor", RED),
    ] {
        for paint in [
            format!("fill='{color}'"),
            format!("style='fill:green;fill:{color}'"),
        ] {
            let found = middle(&format!(
                "<rect color='red' width='10' height='10' {paint}/>"
            ));
            let is_close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
            assert!(is_close, "{paint}: {found:?}");
        }
    }
}

#[test]
fn variables_and_style_sheets_follow_the_cascade() {
    for (sheet, group, own) in [
        (":root{--a:red} rect{fill:var(--a)}", "", ""),
        (":root{--a:blue}", "style='--a:red'", "fill='var(--a)'"),
        (
            "g{--b:red;--a:var(--b)}",
            "",
            "style='--b:blue;fill:var(--a)'",
        ),
        ("", "", "fill='var(--none, var(--nor, rgb(255,0,0)))'"),
        ("g > .a{/* } */fill:red} .a{fill:blue}", "", "class='a'"),
        ("rect{fill:red !important}", "", "style='fill:blue'"),
        (
            "@media (prefers-color-scheme: dark){rect{fill:blue}}",
            "fill='red'",
            "",
        ),
        (
            "",
            "",
            "style='-inkscape-font:a;x:calc(1 + (2));fill:red;fill:future(1)'",
        ),
    ] {
        let body =
            format!("<style>{sheet}</style><g {group}><rect width='10' height='10' {own}/></g>");
        assert_eq!(middle(&body), RED, "{body}");
    }
}

#[test]
fn text_is_drawn_in_the_face_that_it_asks_for() {
    let ink = |attributes: &str| {
        let (pixels, warnings) = drawn(svg(&format!(
            "<text y='8' font-size='8' {attributes}>H&amp;</text>"
        )));
        assert_eq!(warnings, []);
        pixels.iter().map(|it| u32::from(it[3])).sum::<u32>() / 255
    };
    assert!((150..600).contains(&ink("")), "{}", ink(""));
    assert!(ink("font-weight='bold'") > ink("") * 5 / 4);
    assert_ne!(ink("font-style='italic'"), ink(""));
    assert_eq!(ink("font-family='No Such Family, sans-serif'"), ink(""));
}

#[test]
fn embedded_pictures_are_drawn_whatever_their_format_and_size() {
    let red = |width| RgbaImage::from_pixel(width, 10, RED.into());
    let drawing = svg("<rect width='10' height='10' fill='oklch(62.8% 0.2577 29.23)'/>");
    for bytes in [
        dot(),
        encode(red(10), image::ImageFormat::Bmp),
        drawing.into(),
    ] {
        assert_eq!(
            middle(&format!(
                "<image width='10' height='10' href='{}'/>",
                embedded(&bytes)
            )),
            RED
        );
    }
    // It is scaled down inside, and still reaches as far as its 3,000 pixels do.
    let wide = embedded(&encode(red(3000), image::ImageFormat::Png));
    assert_eq!(middle(&format!("<image x='-2980' href='{wide}'/>")), RED);

    let stripes = RgbaImage::from_fn(320, 1, |x, _| {
        [255 * u8::from(x % 8 == 0), 0, 0, 255].into()
    });
    let stripes = embedded(&encode(stripes, image::ImageFormat::Png));
    let body =
        format!("<image width='10' height='10' preserveAspectRatio='none' href='{stripes}'/>");
    assert!(middle(&body)[0].abs_diff(32) < 6, "every pixel counts");
}

#[test]
fn what_is_not_drawn_gets_a_warning_unless_it_is_hidden() {
    let damaged = format!(
        "<image width='9' height='9' href='{}'/>",
        embedded(&dot()[..40])
    );
    for (body, expected) in [
        ("<image href='../a.png'/>", "`../a.png` is not drawn"),
        ("<use href='b.svg#a'/>", "`b.svg#a` is not drawn"),
        (&damaged, "an embedded picture is not drawn: this PNG"),
        ("<foreignObject><p>a</p></foreignObject>", "the HTML in"),
        (
            "<rect clip-path='circle(40%)'/>",
            "`clip-path: circle(40%)` is not",
        ),
        ("<rect style='rotate:45deg'/>", "`rotate: 45deg` is not"),
        (
            "<rect transform='rotate(9)' style='transform-box:fill-box'/>",
            "`transform-box: fill-box` is not",
        ),
        ("<flowRoot><flowPara>a</flowPara></flowRoot>", "flowed text"),
        (
            "<rect fill='future(1)'/>",
            "`fill: future(1)` is not understood",
        ),
        (
            "<rect style='--a:var(--a);fill:var(--a)'/>",
            "`fill: var(--a)` needs",
        ),
        (
            "<text font-family='No Such'>a</text>",
            "the font `No Such` is not",
        ),
        (
            "<text>\u{10fffd}</text>",
            "no font on this computer has \u{10fffd} (U+10FFFD)",
        ),
    ] {
        let warnings = drawn(svg(body)).1;
        assert!(
            matches!(&warnings[..], [it] if it.message.starts_with(expected)),
            "{body}: {warnings:?}"
        );
        for hidden in [
            format!("<g style='display:none'>{body}</g>"),
            format!("<style>.off{{opacity:0}}</style><g class='off'>{body}</g>"),
            format!("<defs>{body}</defs>"),
        ] {
            assert_eq!(drawn(svg(&hidden)).1, [], "{hidden}");
        }
    }
    let used = drawn(svg(
        "<defs>\n <image id='a' href='a.png'/></defs><use href='#a'/>",
    ));
    assert_eq!(used.1[0].position, Some((2, 2)));
}

#[test]
fn an_svg_never_shows_a_file_that_it_names() {
    let stock = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/icon.svg");
    assert!(std::path::Path::new(stock).is_file());
    let link = format!("<image width='10' height='10' href='{stock}'/>");
    let nested = format!(
        "<image width='10' height='10' href='{}'/>",
        embedded(svg(&link).as_bytes())
    );
    for body in [link, nested] {
        let (pixels, warnings) = drawn(svg(&body));
        assert!(pixels.iter().all(|pixel| pixel[3] == 0) && warnings.len() == 1);
    }
}

#[test]
fn compressed_files_and_other_encodings_draw_the_same() {
    let text = svg("<text y='8' font-size='8'>é</text>");
    let declared = |name| format!("<?xml version='1.0' encoding='{name}'?>{text}");
    let gzip = |text: &str| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut packer, text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let latin = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    for bytes in [
        gzip(&text),
        latin(&declared("ISO-8859-1")),
        declared("UTF-16").into(),
        declared("UTF-16")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect(),
    ] {
        assert!(crate::is_picture(&bytes));
        assert!(drawn(bytes) == drawn(text.clone()));
    }
    let refusal = |bytes| Svg::read(bytes, &LIMITS).err().unwrap().message;
    assert_eq!(refusal(latin(&text)), "this character is not UTF-8");
    assert_eq!(
        refusal(gzip(&" ".repeat(9 << 20))),
        "an SVG file may be at most 8 MiB"
    );
}
