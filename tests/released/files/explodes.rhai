let sum = 0;
loop {
    let face = d(6);
    sum += face;
    if face < 6 { break; }
}
sum > 8
