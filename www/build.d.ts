// Constants that the build fills in.

/** The package's version and a hash of the sources, such as "0.1.0+3fa9c1d2". */
declare const __BUILD_ID__: string;
declare const __BUILD_CONFIG__: "release" | "quick";
