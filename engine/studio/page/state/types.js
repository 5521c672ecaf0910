// What the server says. engine/studio/scheduler.h and tasks.h describe what it is told.

/**
 * @typedef {number | string | boolean | number[]} Value
 * @typedef {object} Control
 * @property {string} name
 * @property {"number" | "boolean" | "string" | "color" | "point"} type
 * @property {Value} value
 * @property {Value} default
 * @property {boolean} [given] Whether the script took the page's value.
 * @property {"drawn" | "recorded"} [trait]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {Value[]} [choices]
 * @property {string} [doc]
 *
 * @typedef {{ file: string, line: number }} Place
 * @typedef {{ width: number, height: number, bleed: number, unit: string }} Size
 *
 * @typedef {object} Origins What an artwork was made from.
 * @property {{ name: string, sha256: string }} script
 * @property {Record<string, string>} files
 * @property {Record<string, string>} fonts
 * @property {Record<string, string>} [libraries]
 * @property {string} [digest]
 * @property {Size} size
 *
 * @typedef {object} Description
 * @property {Control[]} controls
 * @property {string[]} streams
 * @property {number[]} inner
 * @property {{ frames: number, fps: number, pages?: boolean }} [animation]
 * @property {(Place & { message: string, box?: number[] })[]} [findings]
 * @property {Place[]} [calls] Those that drew.
 * @property {Place[]} [picked]
 * @property {string} [rejected] The reason.
 * @typedef {Origins & Description} Info
 *
 * @typedef {object} Result
 * @property {string} key That of the want which it answers.
 * @property {number} revision
 * @property {"coarse" | "done" | "failed" | "rejected" | "unwanted"} outcome
 * @property {(Partial<Place> & { type: string, message: string })[]} problems
 * @property {string} printed
 * @property {Info} [info]
 * @property {string} [png] In base64.
 *
 * @typedef {object} Kept
 * @property {string} name
 * @property {boolean} isOurs False if it seems to be of another script in the folder.
 * @property {{ seed: string, reseeds: Record<string, string> }} seeds
 * @property {Record<string, Value>} params
 * @property {Record<string, Value>} [traits]
 * @property {{ frame: number, pages?: number }} [moment]
 * @typedef {Origins & Kept} Keep
 *
 * @typedef {object} Task
 * @property {number} id
 * @property {string} page
 * @property {boolean} isKeep
 * @property {string} name
 * @property {"waiting" | "running" | "done" | "failed"} state
 * @property {number} percent
 * @property {string} [said]
 *
 * @typedef {object} Start
 * @property {string} version
 * @property {string} script As the command line named it.
 * @property {string} folder
 * @property {string[]} limits The flags that a command needs too.
 * @property {string[]} profiles
 * @property {string} key
 * @property {Omit<import("./variation.js").Variation, "frame">} [given] By the command line.
 * @property {string} [address] Of the variation that was last in hand.
 * @property {string} [theme]
 */
export {};
