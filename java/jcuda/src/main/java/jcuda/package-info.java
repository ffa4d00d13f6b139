/** JCuda 12.6.0's API, provided by Ferrule. Nothing in this package loads native code until a function is called. */
package jcuda;
