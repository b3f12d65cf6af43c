//! Asking the engine, as the page does.

use serde_json::Value as Json;

pub(crate) fn ask(request: Json) -> Json {
    serde_json::from_str(&linstock_web::answer(&request.to_string())).unwrap()
}

pub(crate) fn answer(request: Json) -> Json {
    let mut reply = ask(request);
    assert_eq!(reply["fault"], Json::Null);
    reply["answer"].take()
}
