/**
 * The agent and its patches. Nothing here is for users, and nothing here may touch a class of SystemDS, which would
 * then be loaded before it can be patched.
 */
package dev.ferrule.systemds.internal;
