void import("./main.js").then(({ main }) => main(["expert", ...process.argv.slice(2)]));
