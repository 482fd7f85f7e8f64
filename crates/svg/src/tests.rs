use super::*;

const LIMITS: SvgLimits = SvgLimits {
    noun: "a test",
    elements: 100_000,
    shapes: 1_000_000,
    pattern_size: 3.0,
    seconds: 1.0,
    least_side: 1000,
    refuses_text: false,
};

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{body}</svg>")
}

fn refusal(text: &str) -> String {
    Svg::read(text, &LIMITS)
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
        (
            format!("<style>x{}{{fill:red}}</style>{nested}", " g".repeat(20)),
            Work::Styles,
        ),
    ] {
        assert_eq!(
            refusal(&svg(&body)),
            SvgError::too_slow(work).message,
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
    Svg::read(&svg(circle), &LIMITS)
        .unwrap()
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
    let svg = Svg::read(
        &svg(&"<rect width='10' height='10' fill='red'/>".repeat(20)),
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
